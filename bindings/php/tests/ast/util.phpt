--TEST--
ast_dump and its options
--FILE--
<?php
require __DIR__ . '/../../util.php';
$root = ast\parse_code("<?php /** A\n */ class A { static \$a = 1.5 + \\B; }", 120);
echo ast_dump($root, AST_DUMP_LINENOS), "\n", ast_dump($root->children[0], AST_DUMP_EXCLUDE_DOC_COMMENT), "\n";
--EXPECTF--
AST_STMT_LIST @ 1
    0: AST_CLASS @ 2-2
        name: "A"
        docComment: "/** A
         */"
        extends: null
        implements: null
        stmts: AST_STMT_LIST @ 2
            0: AST_PROP_GROUP @ 2
                flags: MODIFIER_STATIC (16)
                type: null
                props: AST_PROP_DECL @ 2
                    0: AST_PROP_ELEM @ 2
                        name: "a"
                        default: AST_BINARY_OP @ 2
                            flags: BINARY_ADD (1)
                            left: 1.5
                            right: AST_CONST @ 2
                                name: AST_NAME @ 2
                                    flags: NAME_FQ (0)
                                    name: "B"
                        docComment: null
                        hooks: null
                attributes: null
        attributes: null
        type: null
        __declId: 0
AST_CLASS
    name: "A"
    extends: null
    implements: null
    stmts: AST_STMT_LIST
        0: AST_PROP_GROUP
            flags: MODIFIER_STATIC (16)
            type: null
            props: AST_PROP_DECL
                0: AST_PROP_ELEM
                    name: "a"
                    default: AST_BINARY_OP
                        flags: BINARY_ADD (1)
                        left: 1.5
                        right: AST_CONST
                            name: AST_NAME
                                flags: NAME_FQ (0)
                                name: "B"
                    hooks: null
            attributes: null
    attributes: null
    type: null
    __declId: 0
