// PHP's grammar, for every release. It mirrors Zend/zend_language_parser.y: the same tokens,
// precedence, nonterminals and productions, in the same order. docs/grammar.md explains the notation.
//
// A mark such as /* since 8.1 */ limits its line, and the lines indented under it, to those releases.
// An action is Rust: `p` is the parser in src/parser, and $1 is the first symbol's value. Without an
// action, the value is $1.
//
// A list stays open while it grows. The action that uses it closes it, and only then names its kind.

%start start

// --- Precedence, lowest first --------------------------------------------------------------------

%precedence T_THROW                                                        /* since 8.0 */
%precedence PREC_ARROW_FUNCTION                                            /* since 7.4 */
%left T_INCLUDE T_INCLUDE_ONCE T_EVAL T_REQUIRE T_REQUIRE_ONCE             /* until 7.3 */
%precedence T_INCLUDE T_INCLUDE_ONCE T_REQUIRE T_REQUIRE_ONCE              /* since 7.4 */
%left ','                                                                  /* until 7.3 */
%left T_LOGICAL_OR
%left T_LOGICAL_XOR
%left T_LOGICAL_AND
%right T_PRINT                                                             /* until 7.3 */
%right T_YIELD                                                             /* until 7.3 */
%right T_DOUBLE_ARROW                                                      /* until 7.3 */
%right T_YIELD_FROM                                                        /* until 7.3 */
%left '=' T_PLUS_EQUAL T_MINUS_EQUAL T_MUL_EQUAL T_DIV_EQUAL T_CONCAT_EQUAL T_MOD_EQUAL T_AND_EQUAL T_OR_EQUAL T_XOR_EQUAL T_SL_EQUAL T_SR_EQUAL T_POW_EQUAL /* until 7.3 */
%precedence T_PRINT                                                        /* since 7.4 */
%precedence T_YIELD                                                        /* since 7.4 */
%precedence T_DOUBLE_ARROW                                                 /* since 7.4 */
%precedence T_YIELD_FROM                                                   /* since 7.4 */
%precedence '=' T_PLUS_EQUAL T_MINUS_EQUAL T_MUL_EQUAL T_DIV_EQUAL T_CONCAT_EQUAL T_MOD_EQUAL T_AND_EQUAL T_OR_EQUAL T_XOR_EQUAL T_SL_EQUAL T_SR_EQUAL T_POW_EQUAL T_COALESCE_EQUAL /* since 7.4 */
%left '?' ':'
%right T_COALESCE
%left T_BOOLEAN_OR
%left T_BOOLEAN_AND
%left '|'
%left '^'
%left '&'                                                                  /* until 8.0 */
%left T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG /* since 8.1 */
%nonassoc T_IS_EQUAL T_IS_NOT_EQUAL T_IS_IDENTICAL T_IS_NOT_IDENTICAL T_SPACESHIP
%nonassoc '<' T_IS_SMALLER_OR_EQUAL '>' T_IS_GREATER_OR_EQUAL
%left T_PIPE                                                               /* since 8.5 */
%left '.'                                                                  /* since 8.0 */
%left T_SL T_SR
%left '+' '-' '.'                                                          /* until 7.4 */
%left '+' '-'                                                              /* since 8.0 */
%left '*' '/' '%'
%right '!'                                                                 /* until 7.3 */
%nonassoc T_INSTANCEOF                                                     /* until 7.3 */
%right '~' T_INC T_DEC T_INT_CAST T_DOUBLE_CAST T_STRING_CAST T_ARRAY_CAST T_OBJECT_CAST T_BOOL_CAST T_UNSET_CAST '@' /* until 7.3 */
%precedence '!'                                                            /* since 7.4 */
%precedence T_INSTANCEOF                                                   /* since 7.4 */
%precedence '~' T_INT_CAST T_DOUBLE_CAST T_STRING_CAST T_ARRAY_CAST T_OBJECT_CAST T_BOOL_CAST T_UNSET_CAST '@' /* since 7.4 */
%right T_POW
%right '['                                                                 /* until 7.3 */
%nonassoc T_NEW T_CLONE                                                    /* until 7.3 */
%precedence T_NEW T_CLONE                                                  /* only 7.4 */
%precedence T_CLONE                                                        /* since 8.0 */

// An `else` belongs to the nearest `if`.
%left T_NOELSE                                                             /* until 7.3 */
%left T_ELSEIF                                                             /* until 7.3 */
%left T_ELSE                                                               /* until 7.3 */
%left T_ENDIF                                                              /* until 7.3 */
%right T_STATIC T_ABSTRACT T_FINAL T_PRIVATE T_PROTECTED T_PUBLIC          /* until 7.3 */
%precedence T_NOELSE                                                       /* since 7.4 */
%precedence T_ELSEIF                                                       /* since 7.4 */
%precedence T_ELSE                                                         /* since 7.4 */

// --- Tokens, with their names in error messages --------------------------------------------------

// A message lists the expected tokens in Bison's order, which depends on the Bison that built PHP.
%token-order first-mention                                                 /* until 8.0 */
%token-order declaration                                                   /* since 8.1 */

%token T_LNUMBER                   "integer number"                        /* until 7.4 */
%token T_LNUMBER                   "integer"                               /* since 8.0 */
%token T_DNUMBER                   "floating-point number"
%token T_STRING                    "identifier"
%token T_NAME_FULLY_QUALIFIED      "fully qualified name"                  /* since 8.0 */
%token T_NAME_RELATIVE             "namespace-relative name"               /* since 8.0 */
%token T_NAME_QUALIFIED            "namespaced name"                       /* since 8.0 */
%token T_VARIABLE                  "variable"
%token T_INLINE_HTML
%token T_ENCAPSED_AND_WHITESPACE   "quoted-string and whitespace"          /* until 7.4 */
%token T_ENCAPSED_AND_WHITESPACE   "string content"                        /* since 8.0 */
%token T_CONSTANT_ENCAPSED_STRING  "quoted-string"                         /* until 7.4 */
%token T_CONSTANT_ENCAPSED_STRING  "quoted string"                         /* since 8.0 */
%token T_STRING_VARNAME            "variable name"
%token T_NUM_STRING                "number"

%token T_INCLUDE                   "'include'"
%token T_INCLUDE_ONCE              "'include_once'"
%token T_EVAL                      "'eval'"
%token T_REQUIRE                   "'require'"
%token T_REQUIRE_ONCE              "'require_once'"
%token T_LOGICAL_OR                "'or'"
%token T_LOGICAL_XOR               "'xor'"
%token T_LOGICAL_AND               "'and'"
%token T_PRINT                     "'print'"
%token T_YIELD                     "'yield'"
%token T_YIELD_FROM                "'yield from'"
%token T_INSTANCEOF                "'instanceof'"
%token T_NEW                       "'new'"
%token T_CLONE                     "'clone'"
%token T_EXIT                      "'exit'"
%token T_IF                        "'if'"
%token T_ELSEIF                    "'elseif'"
%token T_ELSE                      "'else'"
%token T_ENDIF                     "'endif'"
%token T_ECHO                      "'echo'"
%token T_DO                        "'do'"
%token T_WHILE                     "'while'"
%token T_ENDWHILE                  "'endwhile'"
%token T_FOR                       "'for'"
%token T_ENDFOR                    "'endfor'"
%token T_FOREACH                   "'foreach'"
%token T_ENDFOREACH                "'endforeach'"
%token T_DECLARE                   "'declare'"
%token T_ENDDECLARE                "'enddeclare'"
%token T_AS                        "'as'"
%token T_SWITCH                    "'switch'"
%token T_ENDSWITCH                 "'endswitch'"
%token T_CASE                      "'case'"
%token T_DEFAULT                   "'default'"
%token T_MATCH                     "'match'"                               /* since 8.0 */
%token T_BREAK                     "'break'"
%token T_CONTINUE                  "'continue'"
%token T_GOTO                      "'goto'"
%token T_FUNCTION                  "'function'"
%token T_FN                        "'fn'"                                  /* since 7.4 */
%token T_CONST                     "'const'"
%token T_RETURN                    "'return'"
%token T_TRY                       "'try'"
%token T_CATCH                     "'catch'"
%token T_FINALLY                   "'finally'"
%token T_THROW                     "'throw'"
%token T_USE                       "'use'"
%token T_INSTEADOF                 "'insteadof'"
%token T_GLOBAL                    "'global'"
%token T_STATIC                    "'static'"
%token T_ABSTRACT                  "'abstract'"
%token T_FINAL                     "'final'"
%token T_PRIVATE                   "'private'"
%token T_PROTECTED                 "'protected'"
%token T_PUBLIC                    "'public'"
%token T_PRIVATE_SET               "'private(set)'"                        /* since 8.4 */
%token T_PROTECTED_SET             "'protected(set)'"                      /* since 8.4 */
%token T_PUBLIC_SET                "'public(set)'"                         /* since 8.4 */
%token T_READONLY                  "'readonly'"                            /* since 8.1 */
%token T_VAR                       "'var'"
%token T_UNSET                     "'unset'"
%token T_ISSET                     "'isset'"
%token T_EMPTY                     "'empty'"
%token T_HALT_COMPILER             "'__halt_compiler'"
%token T_CLASS                     "'class'"
%token T_TRAIT                     "'trait'"
%token T_INTERFACE                 "'interface'"
%token T_ENUM                      "'enum'"                                /* since 8.1 */
%token T_EXTENDS                   "'extends'"
%token T_IMPLEMENTS                "'implements'"
%token T_NAMESPACE                 "'namespace'"
%token T_LIST                      "'list'"
%token T_ARRAY                     "'array'"
%token T_CALLABLE                  "'callable'"
%token T_LINE                      "'__LINE__'"
%token T_FILE                      "'__FILE__'"
%token T_DIR                       "'__DIR__'"
%token T_CLASS_C                   "'__CLASS__'"
%token T_TRAIT_C                   "'__TRAIT__'"
%token T_METHOD_C                  "'__METHOD__'"
%token T_FUNC_C                    "'__FUNCTION__'"
%token T_PROPERTY_C                "'__PROPERTY__'"                        /* since 8.4 */
%token T_NS_C                      "'__NAMESPACE__'"

%token T_ATTRIBUTE                 "'#['"                                  /* since 8.0 */
%token T_PLUS_EQUAL                "'+='"
%token T_MINUS_EQUAL               "'-='"
%token T_MUL_EQUAL                 "'*='"
%token T_DIV_EQUAL                 "'/='"
%token T_CONCAT_EQUAL              "'.='"
%token T_MOD_EQUAL                 "'%='"
%token T_AND_EQUAL                 "'&='"
%token T_OR_EQUAL                  "'|='"
%token T_XOR_EQUAL                 "'^='"
%token T_SL_EQUAL                  "'<<='"
%token T_SR_EQUAL                  "'>>='"
%token T_COALESCE_EQUAL            "'??='"                                 /* since 7.4 */
%token T_BOOLEAN_OR                "'||'"
%token T_BOOLEAN_AND               "'&&'"
%token T_IS_EQUAL                  "'=='"
%token T_IS_NOT_EQUAL              "'!='"
%token T_IS_IDENTICAL              "'==='"
%token T_IS_NOT_IDENTICAL          "'!=='"
%token T_IS_SMALLER_OR_EQUAL       "'<='"
%token T_IS_GREATER_OR_EQUAL       "'>='"
%token T_SPACESHIP                 "'<=>'"
%token T_SL                        "'<<'"
%token T_SR                        "'>>'"
%token T_INC                       "'++'"
%token T_DEC                       "'--'"
%token T_INT_CAST                  "'(int)'"
%token T_DOUBLE_CAST               "'(double)'"                            /* until 8.4 */
%token T_DOUBLE_CAST               "'(float)'"                             /* since 8.5 */
%token T_STRING_CAST               "'(string)'"
%token T_ARRAY_CAST                "'(array)'"
%token T_OBJECT_CAST               "'(object)'"
%token T_BOOL_CAST                 "'(bool)'"
%token T_UNSET_CAST                "'(unset)'"
%token T_VOID_CAST                 "'(void)'"                              /* since 8.5 */
%token T_OBJECT_OPERATOR           "'->'"
%token T_NULLSAFE_OBJECT_OPERATOR  "'?->'"                                 /* since 8.0 */
%token T_DOUBLE_ARROW              "'=>'"
%token T_COMMENT                   "comment"
%token T_DOC_COMMENT               "doc comment"
%token T_OPEN_TAG                  "open tag"
%token T_OPEN_TAG_WITH_ECHO        "open tag with echo"                    /* until 7.4 */
%token T_OPEN_TAG_WITH_ECHO        "'<?='"                                 /* since 8.0 */
%token T_CLOSE_TAG                 "close tag"                             /* until 7.4 */
%token T_CLOSE_TAG                 "'?>'"                                  /* since 8.0 */
%token T_WHITESPACE                "whitespace"
%token T_START_HEREDOC             "heredoc start"
%token T_END_HEREDOC               "heredoc end"
%token T_DOLLAR_OPEN_CURLY_BRACES  "'${'"
%token T_CURLY_OPEN                "'{$'"
%token T_PAAMAYIM_NEKUDOTAYIM      "'::'"
%token T_NS_SEPARATOR              "'\\'"
%token T_ELLIPSIS                  "'...'"
%token T_COALESCE                  "'??'"
%token T_POW                       "'**'"
%token T_POW_EQUAL                 "'**='"
%token T_PIPE                      "'|>'"                                  /* since 8.5 */
%token T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG "'&'"                         /* since 8.1 */
%token T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG "amp"                     /* since 8.1 */
%token T_BAD_CHARACTER             "invalid character"                     /* since 7.4 */
%token T_ERROR

// --- Symbols that older releases spell differently -----------------------------------------------

%spell ampersand                              '&'                          /* until 8.0 */
%spell T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG  '&'                          /* until 8.0 */
%spell namespace_declaration_name             namespace_name               /* until 7.4 */
%spell legacy_namespace_name                  namespace_name               /* until 7.4 */
%spell function_name                          T_STRING                     /* until 8.1 */
%spell optional_variable                      T_VARIABLE                   /* until 7.4 */
%spell attributed_parameter                   parameter                    /* until 7.4 */
%spell optional_cpp_modifiers                 optional_visibility_modifier /* only 8.0 */
%spell optional_cpp_modifiers                 optional_property_modifiers  /* 8.1 to 8.2 */
%spell optional_type_without_static           optional_type                /* until 7.4 */
%spell type_expr                              type                         /* only 7.0 */
%spell type_expr_without_static               type                         /* only 7.0 */
%spell type_expr_without_static               type_expr                    /* 7.1 to 7.4 */
%spell union_type_element                     type                         /* 8.0 to 8.1 */
%spell union_type_without_static_element      type_without_static          /* 8.0 to 8.1 */
%spell class_name_list                        name_list                    /* until 7.4 */
%spell property_modifiers                     variable_modifiers           /* until 8.2 */
%spell for_cond_exprs                         for_exprs                    /* until 8.4 */
%spell possible_array_pair                    array_pair                   /* only 7.0 */
%spell dereferenceable_scalar                 dereferencable_scalar        /* until 8.0 */
%spell fully_dereferenceable                  dereferencable               /* until 7.4 */
%spell fully_dereferenceable                  fully_dereferencable         /* only 8.0 */
%spell array_object_dereferenceable           dereferencable               /* until 7.4 */
%spell array_object_dereferenceable           array_object_dereferencable  /* only 8.0 */

// PHP 7.3 merged the two rules, and this makes one text serve on both sides.
%spell expr_without_variable                  expr                         /* since 7.3 */

%%

// --- The file, and names -------------------------------------------------------------------------

start
    : top_statement_list                           { p.file($1) }
    ;

reserved_non_modifiers
    : T_INCLUDE | T_INCLUDE_ONCE | T_EVAL | T_REQUIRE | T_REQUIRE_ONCE
    | T_LOGICAL_OR | T_LOGICAL_XOR | T_LOGICAL_AND | T_INSTANCEOF | T_NEW | T_CLONE | T_EXIT
    | T_IF | T_ELSEIF | T_ELSE | T_ENDIF | T_ECHO | T_DO | T_WHILE | T_ENDWHILE
    | T_FOR | T_ENDFOR | T_FOREACH | T_ENDFOREACH | T_DECLARE | T_ENDDECLARE | T_AS
    | T_TRY | T_CATCH | T_FINALLY | T_THROW | T_USE | T_INSTEADOF | T_GLOBAL | T_VAR
    | T_UNSET | T_ISSET | T_EMPTY | T_CONTINUE | T_GOTO | T_FUNCTION | T_CONST | T_RETURN
    | T_PRINT | T_YIELD | T_LIST | T_SWITCH | T_ENDSWITCH | T_CASE | T_DEFAULT | T_BREAK
    | T_ARRAY | T_CALLABLE | T_EXTENDS | T_IMPLEMENTS | T_NAMESPACE | T_TRAIT | T_INTERFACE | T_CLASS
    | T_CLASS_C | T_TRAIT_C | T_FUNC_C | T_METHOD_C | T_LINE | T_FILE | T_DIR | T_NS_C
    | T_FN                                         /* since 7.4 */
    | T_MATCH                                      /* since 8.0 */
    | T_ENUM                                       /* since 8.1 */
    | T_PROPERTY_C                                 /* since 8.4 */
    ;

semi_reserved
    : reserved_non_modifiers
    | T_STATIC | T_ABSTRACT | T_FINAL | T_PRIVATE | T_PROTECTED | T_PUBLIC
    | T_READONLY                                   /* since 8.1 */
    ;

ampersand                                          /* since 8.1 */
    : T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG
    | T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
    ;

identifier
    : T_STRING
    | semi_reserved                                { p.keyword_as_name($1)? }
    ;

top_statement_list
    : top_statement_list top_statement             { p.add_statement($1, $2) }
    | %empty                                       { p.empty_list() }
    ;

namespace_declaration_name                         /* since 8.0 */
    : identifier
    | T_NAME_QUALIFIED
    ;

namespace_name
    : T_STRING
    | T_NAME_QUALIFIED                             /* since 8.0 */
    | namespace_name T_NS_SEPARATOR T_STRING       /* until 7.4 */
        { p.join_names($1, $3) }
    ;

legacy_namespace_name                              /* since 8.0 */
    : namespace_name
    | T_NAME_FULLY_QUALIFIED
    ;

name                                               /* until 7.4 */
    : namespace_name                               { p.name(NotFullyQualified, $1) }
    | T_NAMESPACE T_NS_SEPARATOR namespace_name    { p.name(Relative, $3) }
    | T_NS_SEPARATOR namespace_name                { p.name(FullyQualified, $2) }
    ;

name                                               /* since 8.0 */
    : T_STRING                                     { p.name(NotFullyQualified, $1) }
    | T_NAME_QUALIFIED                             { p.name(NotFullyQualified, $1) }
    | T_NAME_FULLY_QUALIFIED                       { p.name(FullyQualified, $1) }
    | T_NAME_RELATIVE                              { p.name(Relative, $1) }
    ;

// --- Attributes ----------------------------------------------------------------------------------

attribute_decl                                     /* since 8.0 */
    : class_name                                   { p.node(Kind::Attribute, [$1, NULL]) }
    | class_name argument_list                     { p.node(Kind::Attribute, [$1, $2]) }
    ;

attribute_group                                    /* since 8.0 */
    : attribute_decl                               { p.list($1) }
    | attribute_group ',' attribute_decl           { p.add($1, $3) }
    ;

attribute                                          /* since 8.0 */
    : T_ATTRIBUTE attribute_group possible_comma ']' /* until 8.4 */
        { p.enclose(Kind::AttributeGroup, $2) }
    | T_ATTRIBUTE backup_doc_comment attribute_group possible_comma ']' /* since 8.5 */
        { p.restore_doc_comment($2); p.enclose(Kind::AttributeGroup, $3) }
    ;

attributes                                         /* since 8.0 */
    : attribute                                    { p.list($1) }
    | attributes attribute                         { p.add($1, $2) }
    ;

attributed_statement                               /* since 8.0 */
    : function_declaration_statement
    | class_declaration_statement
    | trait_declaration_statement
    | interface_declaration_statement
    | enum_declaration_statement                   /* since 8.1 */
    ;

attributed_top_statement                           /* since 8.5 */
    : attributed_statement
    | T_CONST const_list ';'                       { p.enclose(Kind::ConstDecl, $2) }
    ;

// --- Statements of the outermost scope -----------------------------------------------------------

top_statement
    : statement
    | function_declaration_statement               /* until 7.4 */
    | class_declaration_statement                  /* until 7.4 */
    | trait_declaration_statement                  /* until 7.4 */
    | interface_declaration_statement              /* until 7.4 */
    | attributed_statement                         /* 8.0 to 8.4 */
    | attributes attributed_statement              /* 8.0 to 8.4 */
        { p.with_attributes($2, $1) }
    | attributed_top_statement                     /* since 8.5 */
    | attributes attributed_top_statement          /* since 8.5 */
        { p.with_attributes($2, $1) }
    | T_HALT_COMPILER '(' ')' ';'                  { p.halt_compiler() }
    | T_NAMESPACE namespace_declaration_name ';'   { p.forget_doc_comment(); p.node(Kind::Namespace, [$2, NULL]) }
    | T_NAMESPACE namespace_declaration_name mid_forget_doc_comment '{' top_statement_list '}'
        { p.node(Kind::Namespace, [$2, p.block($4, $5, $6)]) }
    | T_NAMESPACE mid_forget_doc_comment '{' top_statement_list '}'
        { p.node(Kind::Namespace, [NULL, p.block($3, $4, $5)]) }
    | T_USE mixed_group_use_declaration ';'        { $2.over($1, $3) }
    | T_USE use_type group_use_declaration ';'     { $3.with($2.flags::<UseKind>()).over($1, $4) }
    | T_USE use_declarations ';'                   { p.enclose(Kind::Use, $2).with(UseKind::Normal) }
    | T_USE use_type use_declarations ';'          { p.enclose(Kind::Use, $3).with($2.flags::<UseKind>()) }
    | T_CONST const_list ';'                       /* until 8.4 */
        { p.enclose(Kind::ConstDecl, $2) }
    ;

use_type
    : T_FUNCTION                                   { flags(UseKind::Function) }
    | T_CONST                                      { flags(UseKind::Const) }
    ;

group_use_declaration                              /* until 7.1 */
    : namespace_name T_NS_SEPARATOR '{' unprefixed_use_declarations '}'
        { p.node(Kind::GroupUse, [$1, p.between(Kind::Use, $3, $4, $5)]) }
    | T_NS_SEPARATOR namespace_name T_NS_SEPARATOR '{' unprefixed_use_declarations '}'
        { p.node(Kind::GroupUse, [$2, p.between(Kind::Use, $4, $5, $6)]) }
    ;

group_use_declaration                              /* since 7.2 */
    : legacy_namespace_name T_NS_SEPARATOR '{' unprefixed_use_declarations possible_comma '}'
        { p.node(Kind::GroupUse, [$1, p.between(Kind::Use, $3, $4, $6)]) }
    | T_NS_SEPARATOR namespace_name T_NS_SEPARATOR '{' unprefixed_use_declarations possible_comma '}' /* until 7.4 */
        { p.node(Kind::GroupUse, [$2, p.between(Kind::Use, $4, $5, $7)]) }
    ;

mixed_group_use_declaration                        /* until 7.1 */
    : namespace_name T_NS_SEPARATOR '{' inline_use_declarations '}'
        { p.node(Kind::GroupUse, [$1, p.between(Kind::Use, $3, $4, $5)]) }
    | T_NS_SEPARATOR namespace_name T_NS_SEPARATOR '{' inline_use_declarations '}'
        { p.node(Kind::GroupUse, [$2, p.between(Kind::Use, $4, $5, $6)]) }
    ;

mixed_group_use_declaration                        /* since 7.2 */
    : legacy_namespace_name T_NS_SEPARATOR '{' inline_use_declarations possible_comma '}'
        { p.node(Kind::GroupUse, [$1, p.between(Kind::Use, $3, $4, $6)]) }
    | T_NS_SEPARATOR namespace_name T_NS_SEPARATOR '{' inline_use_declarations possible_comma '}' /* until 7.4 */
        { p.node(Kind::GroupUse, [$2, p.between(Kind::Use, $4, $5, $7)]) }
    ;

possible_comma                                     /* since 7.2 */
    : %empty
    | ','
    ;

inline_use_declarations
    : inline_use_declarations ',' inline_use_declaration
        { p.add($1, $3) }
    | inline_use_declaration                       { p.list($1) }
    ;

unprefixed_use_declarations
    : unprefixed_use_declarations ',' unprefixed_use_declaration
        { p.add($1, $3) }
    | unprefixed_use_declaration                   { p.list($1) }
    ;

use_declarations
    : use_declarations ',' use_declaration         { p.add($1, $3) }
    | use_declaration                              { p.list($1) }
    ;

inline_use_declaration
    : unprefixed_use_declaration                   { $1.with(UseKind::Normal) }
    | use_type unprefixed_use_declaration          { $2.with($1.flags::<UseKind>()).over($1, $2) }
    ;

unprefixed_use_declaration
    : namespace_name                               { p.node(Kind::UseElem, [$1, NULL]) }
    | namespace_name T_AS T_STRING                 { p.node(Kind::UseElem, [$1, $3]) }
    ;

use_declaration                                    /* until 7.4 */
    : unprefixed_use_declaration
    | T_NS_SEPARATOR unprefixed_use_declaration    { $2.over($1, $2) }
    ;

use_declaration                                    /* since 8.0 */
    : legacy_namespace_name                        { p.node(Kind::UseElem, [$1, NULL]) }
    | legacy_namespace_name T_AS T_STRING          { p.node(Kind::UseElem, [$1, $3]) }
    ;

const_list
    : const_list ',' const_decl                    { p.add($1, $3) }
    | const_decl                                   { p.list($1) }
    ;

// --- Statements ----------------------------------------------------------------------------------

inner_statement_list
    : inner_statement_list inner_statement         { p.add_statement($1, $2) }
    | %empty                                       { p.empty_list() }
    ;

inner_statement
    : statement
    | function_declaration_statement               /* until 7.4 */
    | class_declaration_statement                  /* until 7.4 */
    | trait_declaration_statement                  /* until 7.4 */
    | interface_declaration_statement              /* until 7.4 */
    | attributed_statement                         /* since 8.0 */
    | attributes attributed_statement              /* since 8.0 */
        { p.with_attributes($2, $1) }
    | T_HALT_COMPILER '(' ')' ';'                  { p.nested_halt_compiler()? }
    ;

// A statement may be an open list. It is then merged into the list around it, as php-ast does.
statement
    : '{' inner_statement_list '}'                 { $2 }
    | if_stmt
    | alt_if_stmt
    | T_WHILE '(' expr ')' while_statement         { p.with_body(Kind::While, [$3, $5], 1) }
    | T_DO statement T_WHILE '(' expr ')' ';'      { p.with_body(Kind::DoWhile, [$2, $5], 0) }
    | T_FOR '(' for_exprs ';' for_cond_exprs ';' for_exprs ')' for_statement
        { p.with_body(Kind::For, [$3, $5, $7, $9], 3) }
    | T_SWITCH '(' expr ')' switch_case_list       { p.node(Kind::Switch, [$3, $5]) }
    | T_BREAK optional_expr ';'                    { p.node(Kind::Break, [$2]) }
    | T_CONTINUE optional_expr ';'                 { p.node(Kind::Continue, [$2]) }
    | T_RETURN optional_expr ';'                   { p.node(Kind::Return, [$2]) }
    | T_GLOBAL global_var_list ';'                 { p.statement_group($2) }
    | T_STATIC static_var_list ';'                 { p.statement_group($2) }
    | T_ECHO echo_expr_list ';'                    { p.statement_group($2) }
    | T_INLINE_HTML                                { p.node(Kind::Echo, [$1]) }
    | expr ';'
    | T_UNSET '(' unset_variables ')' ';'          /* until 7.2 */
        { p.statement_group($3) }
    | T_UNSET '(' unset_variables possible_comma ')' ';' /* since 7.3 */
        { p.statement_group($3) }
    | T_FOREACH '(' expr T_AS foreach_variable ')' foreach_statement
        { p.with_body(Kind::Foreach, [$3, $5, NULL, $7], 3) }
    | T_FOREACH '(' expr T_AS foreach_variable T_DOUBLE_ARROW foreach_variable ')' foreach_statement
        { p.with_body(Kind::Foreach, [$3, $7, $5, $9], 3) }
    | T_DECLARE '(' const_list ')' mid_check_encoding declare_statement
        { p.declare($3, $6) }
    | ';'                                          { NULL }
    | T_TRY '{' inner_statement_list '}' catch_list finally_statement
        { p.node(Kind::Try, [p.block($2, $3, $4), p.catches($5), $6]) }
    | T_THROW expr ';'                             /* until 7.4 */
        { p.node(Kind::Throw, [$2]) }
    | T_GOTO T_STRING ';'                          { p.node(Kind::Goto, [$2]) }
    | T_STRING ':'                                 { p.node(Kind::Label, [$1]) }
    | T_VOID_CAST expr ';'                         /* since 8.5 */
        { p.cast(TypeKind::Void, $2).over($1, $2) }
    ;

catch_list
    : %empty                                       { p.empty_list() }
    | catch_list T_CATCH '(' name T_VARIABLE ')' '{' inner_statement_list '}' /* only 7.0 */
        { p.add($1, p.catch(p.wrap(Kind::NameList, $4), $5, p.block($7, $8, $9)).over($2, $9)) }
    | catch_list T_CATCH '(' catch_name_list optional_variable ')' '{' inner_statement_list '}' /* since 7.1 */
        { p.add($1, p.catch(p.close(Kind::NameList, $4), $5, p.block($7, $8, $9)).over($2, $9)) }
    ;

catch_name_list                                    /* 7.1 to 7.4 */
    : name                                         { p.list($1) }
    | catch_name_list '|' name                     { p.add($1, $3) }
    ;

catch_name_list                                    /* since 8.0 */
    : class_name                                   { p.list($1) }
    | catch_name_list '|' class_name               { p.add($1, $3) }
    ;

optional_variable                                  /* since 8.0 */
    : %empty
    | T_VARIABLE
    ;

finally_statement
    : %empty
    | T_FINALLY '{' inner_statement_list '}'       { p.block($2, $3, $4) }
    ;

unset_variables
    : unset_variable                               { p.list($1) }
    | unset_variables ',' unset_variable           { p.add($1, $3) }
    ;

unset_variable
    : variable                                     { p.node(Kind::Unset, [$1]) }
    ;

// --- Declarations of functions and classes -------------------------------------------------------

function_name                                      /* since 8.2 */
    : T_STRING
    | T_READONLY                                   { p.keyword_as_name($1)? }
    ;

function_declaration_statement
    : function returns_ref T_STRING backup_doc_comment '(' parameter_list ')' return_type /* only 7.0 */
      '{' inner_statement_list '}'
        { p.function(Kind::FuncDecl, $1, [$2], NULL,
            [$3, $4, p.parameters($5, $6, $7), p.block($9, $10, $11), $8, NULL]) }
    | function returns_ref function_name backup_doc_comment '(' parameter_list ')' return_type /* since 7.1 */
      backup_fn_flags '{' inner_statement_list '}' backup_fn_flags
        { p.function(Kind::FuncDecl, $1, [$2, $13], $9,
            [$3, $4, p.parameters($5, $6, $7), p.block($10, $11, $12), $8, NULL]) }
    ;

is_reference
    : %empty
    | T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG        { flags(ParamFlags::REF) }
    ;

is_variadic
    : %empty
    | T_ELLIPSIS                                   { flags(ParamFlags::VARIADIC) }
    ;

class_declaration_statement
    : class_modifiers T_CLASS mid_line T_STRING extends_from implements_list backup_doc_comment
      '{' class_statement_list '}'
        { p.class($1.flags(), $3, [$4, $7, $5, $6, p.block($8, $9, $10), NULL, NULL]) }
    | T_CLASS mid_line T_STRING extends_from implements_list backup_doc_comment
      '{' class_statement_list '}'
        { p.class(ClassFlags::empty(), $2, [$3, $6, $4, $5, p.block($7, $8, $9), NULL, NULL]) }
    ;

class_modifiers
    : class_modifier
    | class_modifiers class_modifier               { p.add_class_modifier($1, $2)? }
    ;

anonymous_class_modifiers                          /* since 8.3 */
    : class_modifier                               { p.add_anonymous_class_modifier(NULL, $1)? }
    | anonymous_class_modifiers class_modifier     { p.add_anonymous_class_modifier($1, $2)? }
    ;

anonymous_class_modifiers_optional                 /* since 8.3 */
    : %empty
    | anonymous_class_modifiers
    ;

class_modifier
    : T_ABSTRACT                                   { flags(ClassFlags::ABSTRACT) }
    | T_FINAL                                      { flags(ClassFlags::FINAL) }
    | T_READONLY                                   /* since 8.2 */
        { flags(ClassFlags::READONLY) }
    ;

trait_declaration_statement
    : T_TRAIT mid_line T_STRING backup_doc_comment '{' class_statement_list '}'
        { p.class(ClassFlags::TRAIT, $2, [$3, $4, NULL, NULL, p.block($5, $6, $7), NULL, NULL]) }
    ;

interface_declaration_statement
    : T_INTERFACE mid_line T_STRING interface_extends_list backup_doc_comment '{' class_statement_list '}'
        { p.class(ClassFlags::INTERFACE, $2, [$3, $5, NULL, $4, p.block($6, $7, $8), NULL, NULL]) }
    ;

enum_declaration_statement                         /* since 8.1 */
    : T_ENUM mid_line T_STRING enum_backing_type implements_list backup_doc_comment
      '{' class_statement_list '}'
        { p.class(ClassFlags::ENUM | ClassFlags::FINAL, $2, [$3, $6, NULL, $5, p.block($7, $8, $9), NULL, $4]) }
    ;

enum_backing_type                                  /* since 8.1 */
    : %empty
    | ':' type_expr                                { $2 }
    ;

enum_case                                          /* since 8.1 */
    : T_CASE backup_doc_comment identifier enum_case_expr ';'
        { p.node(Kind::EnumCase, [$3, $4, $2, NULL]) }
    ;

enum_case_expr                                     /* since 8.1 */
    : %empty
    | '=' expr                                     { $2 }
    ;

extends_from
    : %empty
    | T_EXTENDS name                               /* until 7.4 */
        { $2 }
    | T_EXTENDS class_name                         /* since 8.0 */
        { $2 }
    ;

interface_extends_list
    : %empty
    | T_EXTENDS class_name_list                    { p.close(Kind::NameList, $2) }
    ;

implements_list
    : %empty
    | T_IMPLEMENTS class_name_list                 { p.close(Kind::NameList, $2) }
    ;

// --- Loops and branches --------------------------------------------------------------------------

foreach_variable
    : variable
    | ampersand variable                           { p.node(Kind::Ref, [$2]) }
    | T_LIST '(' assignment_list ')'               /* only 7.0 */
        { p.array(ArraySyntax::List, $1, $3, $4) }
    | T_LIST '(' array_pair_list ')'               /* since 7.1 */
        { p.array(ArraySyntax::List, $1, $3, $4) }
    | '[' array_pair_list ']'                      /* since 7.1 */
        { p.array(ArraySyntax::Short, $1, $2, $3) }
    ;

for_statement
    : statement
    | ':' inner_statement_list T_ENDFOR ';'        { $2 }
    ;

foreach_statement
    : statement
    | ':' inner_statement_list T_ENDFOREACH ';'    { $2 }
    ;

declare_statement
    : statement
    | ':' inner_statement_list T_ENDDECLARE ';'    { $2 }
    ;

switch_case_list
    : '{' case_list '}'                            { p.enclose(Kind::SwitchList, $2) }
    | '{' ';' case_list '}'                        { p.enclose(Kind::SwitchList, $3) }
    | ':' case_list T_ENDSWITCH ';'                { p.enclose(Kind::SwitchList, $2) }
    | ':' ';' case_list T_ENDSWITCH ';'            { p.enclose(Kind::SwitchList, $3) }
    ;

case_list                                          /* until 8.4 */
    : %empty                                       { p.empty_list() }
    | case_list T_CASE expr case_separator inner_statement_list
        { p.add($1, p.case(CaseSyntax::Colon, $2, $3, $5)) }
    | case_list T_DEFAULT case_separator inner_statement_list
        { p.add($1, p.case(CaseSyntax::Colon, $2, NULL, $4)) }
    ;

case_separator                                     /* until 8.4 */
    : ':'
    | ';'
    ;

case_list                                          /* since 8.5 */
    : %empty                                       { p.empty_list() }
    | case_list T_CASE expr ':' inner_statement_list
        { p.add($1, p.case(CaseSyntax::Colon, $2, $3, $5)) }
    | case_list T_CASE expr ';' inner_statement_list
        { p.add($1, p.case(CaseSyntax::Semicolon, $2, $3, $5)) }
    | case_list T_DEFAULT ':' inner_statement_list { p.add($1, p.case(CaseSyntax::Colon, $2, NULL, $4)) }
    | case_list T_DEFAULT ';' inner_statement_list { p.add($1, p.case(CaseSyntax::Semicolon, $2, NULL, $4)) }
    ;

match                                              /* since 8.0 */
    : T_MATCH '(' expr ')' '{' match_arm_list '}'
        { p.node(Kind::Match, [$3, p.between(Kind::MatchArmList, $5, $6, $7)]) }
    ;

match_arm_list                                     /* since 8.0 */
    : %empty                                       { p.empty_list() }
    | non_empty_match_arm_list possible_comma
    ;

non_empty_match_arm_list                           /* since 8.0 */
    : match_arm                                    { p.list($1) }
    | non_empty_match_arm_list ',' match_arm       { p.add($1, $3) }
    ;

match_arm                                          /* since 8.0 */
    : match_arm_cond_list possible_comma T_DOUBLE_ARROW expr
        { p.node(Kind::MatchArm, [p.close(Kind::ExprList, $1), $4]) }
    | T_DEFAULT possible_comma T_DOUBLE_ARROW expr { p.node(Kind::MatchArm, [NULL, $4]) }
    ;

match_arm_cond_list                                /* since 8.0 */
    : expr                                         { p.list($1) }
    | match_arm_cond_list ',' expr                 { p.add($1, $3) }
    ;

while_statement
    : statement
    | ':' inner_statement_list T_ENDWHILE ';'      { $2 }
    ;

if_stmt_without_else
    : T_IF '(' expr ')' statement                  { p.list(p.branch($1, $3, $5)) }
    | if_stmt_without_else T_ELSEIF '(' expr ')' statement
        { p.add($1, p.branch($2, $4, $6)) }
    ;

if_stmt
    : if_stmt_without_else %prec T_NOELSE          { p.enclose(Kind::If, $1) }
    | if_stmt_without_else T_ELSE statement        { p.if_with_else($1, p.branch($2, NULL, $3)) }
    ;

alt_if_stmt_without_else
    : T_IF '(' expr ')' ':' inner_statement_list   { p.list(p.branch($1, $3, $6)) }
    | alt_if_stmt_without_else T_ELSEIF '(' expr ')' ':' inner_statement_list
        { p.add($1, p.branch($2, $4, $7)) }
    ;

alt_if_stmt
    : alt_if_stmt_without_else T_ENDIF ';'         { p.enclose(Kind::If, $1) }
    | alt_if_stmt_without_else T_ELSE ':' inner_statement_list T_ENDIF ';'
        { p.if_with_else($1, p.branch($2, NULL, $4)) }
    ;

// --- Parameters and types ------------------------------------------------------------------------

parameter_list
    : non_empty_parameter_list                     /* until 7.4 */
    | non_empty_parameter_list possible_comma      /* since 8.0 */
    | %empty                                       { p.empty_list() }
    ;

non_empty_parameter_list
    : attributed_parameter                         { p.list($1) }
    | non_empty_parameter_list ',' attributed_parameter
        { p.add($1, $3) }
    ;

attributed_parameter                               /* since 8.0 */
    : attributes parameter                         { p.with_attributes($2, $1) }
    | parameter
    ;

optional_visibility_modifier                       /* only 8.0 */
    : %empty
    | T_PUBLIC                                     { flags(Modifiers::PUBLIC) }
    | T_PROTECTED                                  { flags(Modifiers::PROTECTED) }
    | T_PRIVATE                                    { flags(Modifiers::PRIVATE) }
    ;

optional_property_modifiers                        /* 8.1 to 8.2 */
    : %empty
    | optional_property_modifiers property_modifier
        { p.add_member_modifier($1, $2)? }
    ;

property_modifier                                  /* 8.1 to 8.2 */
    : T_PUBLIC                                     { flags(Modifiers::PUBLIC) }
    | T_PROTECTED                                  { flags(Modifiers::PROTECTED) }
    | T_PRIVATE                                    { flags(Modifiers::PRIVATE) }
    | T_READONLY                                   { flags(Modifiers::READONLY) }
    ;

optional_cpp_modifiers                             /* since 8.3 */
    : %empty
    | non_empty_member_modifiers                   { p.modifiers_of(Target::Parameter, $1)? }
    ;

parameter                                          /* until 7.4 */
    : optional_type is_reference is_variadic T_VARIABLE
        { p.parameter([$2, $3], [$1, $4, NULL, NULL, NULL, NULL]) }
    | optional_type is_reference is_variadic T_VARIABLE '=' expr
        { p.parameter([$2, $3], [$1, $4, $6, NULL, NULL, NULL]) }
    ;

parameter                                          /* 8.0 to 8.3 */
    : optional_cpp_modifiers optional_type_without_static is_reference is_variadic T_VARIABLE
      backup_doc_comment
        { p.parameter([$1, $3, $4], [$2, $5, NULL, NULL, $6, NULL]) }
    | optional_cpp_modifiers optional_type_without_static is_reference is_variadic T_VARIABLE
      backup_doc_comment '=' expr
        { p.parameter([$1, $3, $4], [$2, $5, $8, NULL, $6, NULL]) }
    ;

parameter                                          /* since 8.4 */
    : optional_cpp_modifiers optional_type_without_static is_reference is_variadic T_VARIABLE
      backup_doc_comment optional_property_hook_list
        { p.parameter([$1, $3, $4], [$2, $5, NULL, NULL, $6, $7]) }
    | optional_cpp_modifiers optional_type_without_static is_reference is_variadic T_VARIABLE /* until 8.5 */
      backup_doc_comment '=' expr optional_property_hook_list
        { p.parameter([$1, $3, $4], [$2, $5, $8, NULL, $6, $9]) }
    | optional_cpp_modifiers optional_type_without_static is_reference is_variadic T_VARIABLE /* since 8.6 */
      '=' expr backup_doc_comment optional_property_hook_list
        { p.parameter([$1, $3, $4], [$2, $5, $7, NULL, $8, $9]) }
    ;

optional_type_without_static
    : %empty
    | type_expr_without_static
    ;

type_expr                                          /* since 7.1 */
    : type
    | '?' type                                     { p.node(Kind::NullableType, [$2]) }
    | union_type                                   /* since 8.0 */
        { p.close(Kind::TypeUnion, $1) }
    | intersection_type                            /* since 8.1 */
        { p.close(Kind::TypeIntersection, $1) }
    ;

type                                               /* until 7.4 */
    : T_ARRAY                                      { p.flagged(Kind::Type, TypeKind::Array, []) }
    | T_CALLABLE                                   { p.flagged(Kind::Type, TypeKind::Callable, []) }
    | name                                         { p.named_type($1) }
    ;

type                                               /* since 8.0 */
    : type_without_static
    | T_STATIC                                     { p.flagged(Kind::Type, TypeKind::Static, []) }
    ;

union_type_element                                 /* since 8.2 */
    : type
    | '(' intersection_type ')'                    { p.close(Kind::TypeIntersection, $2) }
    ;

union_type                                         /* since 8.0 */
    : union_type_element '|' union_type_element    { p.pair($1, $3) }
    | union_type '|' union_type_element            { p.add($1, $3) }
    ;

intersection_type                                  /* since 8.1 */
    : type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type
        { p.pair($1, $3) }
    | intersection_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type
        { p.add($1, $3) }
    ;

// The same again for places where `static` would be a modifier.
type_expr_without_static                           /* since 8.0 */
    : type_without_static
    | '?' type_without_static                      { p.node(Kind::NullableType, [$2]) }
    | union_type_without_static                    { p.close(Kind::TypeUnion, $1) }
    | intersection_type_without_static             /* since 8.1 */
        { p.close(Kind::TypeIntersection, $1) }
    ;

type_without_static                                /* since 8.0 */
    : T_ARRAY                                      { p.flagged(Kind::Type, TypeKind::Array, []) }
    | T_CALLABLE                                   { p.flagged(Kind::Type, TypeKind::Callable, []) }
    | name                                         { p.named_type($1) }
    ;

union_type_without_static_element                  /* since 8.2 */
    : type_without_static
    | '(' intersection_type_without_static ')'     { p.close(Kind::TypeIntersection, $2) }
    ;

union_type_without_static                          /* since 8.0 */
    : union_type_without_static_element '|' union_type_without_static_element
        { p.pair($1, $3) }
    | union_type_without_static '|' union_type_without_static_element
        { p.add($1, $3) }
    ;

intersection_type_without_static                   /* since 8.1 */
    : type_without_static T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type_without_static
        { p.pair($1, $3) }
    | intersection_type_without_static T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG type_without_static
        { p.add($1, $3) }
    ;

return_type
    : %empty
    | ':' type_expr                                { $2 }
    ;

// --- Arguments -----------------------------------------------------------------------------------

argument_list
    : '(' ')'                                      { p.node(Kind::ArgList, []) }
    | '(' non_empty_argument_list ')'              /* until 7.2 */
        { p.enclose(Kind::ArgList, $2) }
    | '(' non_empty_argument_list possible_comma ')' /* 7.3 to 8.5 */
        { p.enclose(Kind::ArgList, $2) }
    | '(' non_empty_argument_list possible_comma ')' /* since 8.6 */
        { p.arguments_or_callable($2) }
    | '(' T_ELLIPSIS ')'                           /* 8.1 to 8.5 */
        { p.first_class_callable($2) }
    ;

non_empty_argument_list
    : argument                                     { p.list($1) }
    | non_empty_argument_list ',' argument         { p.add($1, $3) }
    ;

// Leaves out `(expr)`, which `T_CLONE expr` already reads.
clone_argument_list                                /* since 8.5 */
    : '(' ')'                                      { p.node(Kind::ArgList, []) }
    | '(' non_empty_clone_argument_list possible_comma ')' /* until 8.5 */
        { p.enclose(Kind::ArgList, $2) }
    | '(' non_empty_clone_argument_list possible_comma ')' /* since 8.6 */
        { p.arguments_or_callable($2) }
    | '(' expr ',' ')'                             { p.node(Kind::ArgList, [$2]) }
    | '(' T_ELLIPSIS ')'                           /* until 8.5 */
        { p.first_class_callable($2) }
    ;

non_empty_clone_argument_list                      /* since 8.5 */
    : expr ',' argument                            { p.pair($1, $3) }
    | argument_no_expr                             { p.list($1) }
    | non_empty_clone_argument_list ',' argument   { p.add($1, $3) }
    ;

argument_no_expr                                   /* since 8.5 */
    : identifier ':' expr                          { p.node(Kind::NamedArg, [$1, $3]) }
    | T_ELLIPSIS                                   /* since 8.6 */
        { p.placeholder(Placeholder::Variadic, $1) }
    | '?'                                          /* since 8.6 */
        { p.placeholder(Placeholder::Single, $1) }
    | identifier ':' '?'                           /* since 8.6 */
        { let value = p.placeholder(Placeholder::Single, $3); p.node(Kind::NamedArg, [$1, value]) }
    | T_ELLIPSIS expr                              { p.node(Kind::Unpack, [$2]) }
    ;

argument
    : expr
    | identifier ':' expr                          /* 8.0 to 8.4 */
        { p.node(Kind::NamedArg, [$1, $3]) }
    | T_ELLIPSIS expr                              /* until 8.4 */
        { p.node(Kind::Unpack, [$2]) }
    | argument_no_expr                             /* since 8.5 */
    ;

// --- Global and static variables -----------------------------------------------------------------

global_var_list
    : global_var_list ',' global_var               { p.add($1, $3) }
    | global_var                                   { p.list($1) }
    ;

global_var
    : simple_variable                              { p.node(Kind::Global, [p.variable($1)]) }
    ;

static_var_list
    : static_var_list ',' static_var               { p.add($1, $3) }
    | static_var                                   { p.list($1) }
    ;

static_var
    : T_VARIABLE                                   { p.node(Kind::Static, [p.variable($1), NULL]) }
    | T_VARIABLE '=' expr                          { p.node(Kind::Static, [p.variable($1), $3]) }
    ;

// --- Members of a class --------------------------------------------------------------------------

class_statement_list
    : class_statement_list class_statement         { p.add($1, $2) }
    | %empty                                       { p.empty_list() }
    ;

attributed_class_statement                         /* since 8.0 */
    : property_modifiers optional_type_without_static property_list ';'
        { p.properties($1, $2, $3) }
    | property_modifiers optional_type_without_static hooked_property /* since 8.4 */
        { p.hooked_property($1, $2, $3) }
    | method_modifiers T_CONST class_const_list ';' /* until 8.2 */
        { p.class_constants($1, NULL, $3) }
    | class_const_modifiers T_CONST class_const_list ';' /* since 8.3 */
        { p.class_constants($1, NULL, $3) }
    | class_const_modifiers T_CONST type_expr class_const_list ';' /* since 8.3 */
        { p.class_constants($1, $3, $4) }
    | method_modifiers function returns_ref identifier backup_doc_comment '(' parameter_list ')'
      return_type backup_fn_flags method_body backup_fn_flags
        { p.function(Kind::Method, $2, [$1, $3, $12], $10, [$4, $5, p.parameters($6, $7, $8), $11, $9, NULL]) }
    | enum_case                                    /* since 8.1 */
    ;

class_statement                                    /* until 7.4 */
    : variable_modifiers property_list ';'         /* until 7.3 */
        { p.properties($1, NULL, $2) }
    | variable_modifiers optional_type property_list ';' /* since 7.4 */
        { p.properties($1, $2, $3) }
    | T_CONST class_const_list ';'                 /* only 7.0 */
        { p.forget_doc_comment(); p.class_constants(flags(Modifiers::PUBLIC), NULL, $2) }
    | method_modifiers T_CONST class_const_list ';' /* since 7.1 */
        { p.class_constants($1, NULL, $3) }
    | T_USE name_list trait_adaptations            { p.node(Kind::UseTrait, [p.close(Kind::NameList, $2), $3]) }
    | method_modifiers function returns_ref identifier backup_doc_comment '(' parameter_list ')' /* only 7.0 */
      return_type method_body
        { p.function(Kind::Method, $2, [$1, $3], NULL, [$4, $5, p.parameters($6, $7, $8), $10, $9, NULL]) }
    | method_modifiers function returns_ref identifier backup_doc_comment '(' parameter_list ')' /* since 7.1 */
      return_type backup_fn_flags method_body backup_fn_flags
        { p.function(Kind::Method, $2, [$1, $3, $12], $10, [$4, $5, p.parameters($6, $7, $8), $11, $9, NULL]) }
    ;

class_statement                                    /* since 8.0 */
    : attributed_class_statement
    | attributes attributed_class_statement        { p.with_attributes($2, $1) }
    | T_USE class_name_list trait_adaptations      { p.node(Kind::UseTrait, [p.close(Kind::NameList, $2), $3]) }
    ;

name_list                                          /* until 7.4 */
    : name                                         { p.list($1) }
    | name_list ',' name                           { p.add($1, $3) }
    ;

class_name_list                                    /* since 8.0 */
    : class_name                                   { p.list($1) }
    | class_name_list ',' class_name               { p.add($1, $3) }
    ;

trait_adaptations
    : ';'                                          { NULL }
    | '{' '}'                                      { NULL }
    | '{' trait_adaptation_list '}'                { p.enclose(Kind::TraitAdaptations, $2) }
    ;

trait_adaptation_list
    : trait_adaptation                             { p.list($1) }
    | trait_adaptation_list trait_adaptation       { p.add($1, $2) }
    ;

trait_adaptation
    : trait_precedence ';'                         { $1.over($1, $2) }
    | trait_alias ';'                              { $1.over($1, $2) }
    ;

trait_precedence
    : absolute_trait_method_reference T_INSTEADOF class_name_list
        { p.node(Kind::TraitPrecedence, [$1, p.close(Kind::NameList, $3)]) }
    ;

trait_alias
    : trait_method_reference T_AS T_STRING         { p.node(Kind::TraitAlias, [$1, $3]) }
    | trait_method_reference T_AS reserved_non_modifiers
        { let alias = p.keyword_as_name($3)?; p.node(Kind::TraitAlias, [$1, alias]) }
    | trait_method_reference T_AS member_modifier identifier /* until 8.2 */
        { p.flagged(Kind::TraitAlias, $3.flags::<Modifiers>(), [$1, $4]) }
    | trait_method_reference T_AS member_modifier  /* until 8.2 */
        { p.flagged(Kind::TraitAlias, $3.flags::<Modifiers>(), [$1, NULL]) }
    | trait_method_reference T_AS member_modifier identifier /* since 8.3 */
        { p.checked_trait_alias($1, $3, $4)? }
    | trait_method_reference T_AS member_modifier  /* since 8.3 */
        { p.checked_trait_alias($1, $3, NULL)? }
    ;

trait_method_reference
    : identifier                                   { p.node(Kind::MethodReference, [NULL, $1]) }
    | absolute_trait_method_reference
    ;

absolute_trait_method_reference
    : name T_PAAMAYIM_NEKUDOTAYIM identifier       /* until 7.4 */
        { p.node(Kind::MethodReference, [$1, $3]) }
    | class_name T_PAAMAYIM_NEKUDOTAYIM identifier /* since 8.0 */
        { p.node(Kind::MethodReference, [$1, $3]) }
    ;

method_body
    : ';'                                          { NULL }
    | '{' inner_statement_list '}'                 { p.block($1, $2, $3) }
    ;

// Until 8.2 modifiers are checked as they are read. Later they are listed, and checked for their member.
property_modifiers
    : non_empty_member_modifiers                   /* until 8.2 */
    | non_empty_member_modifiers                   /* since 8.3 */
        { p.modifiers_of(Target::Property, $1)? }
    | T_VAR                                        { flags(Modifiers::PUBLIC) }
    ;

method_modifiers
    : %empty                                       { flags(Modifiers::PUBLIC) }
    | non_empty_member_modifiers                   /* until 8.2 */
        { public_by_default($1) }
    | non_empty_member_modifiers                   /* since 8.3 */
        { public_by_default(p.modifiers_of(Target::Method, $1)?) }
    ;

class_const_modifiers                              /* since 8.3 */
    : %empty                                       { flags(Modifiers::PUBLIC) }
    | non_empty_member_modifiers                   { public_by_default(p.modifiers_of(Target::Constant, $1)?) }
    ;

non_empty_member_modifiers                         /* until 8.2 */
    : member_modifier
    | non_empty_member_modifiers member_modifier   { p.add_member_modifier($1, $2)? }
    ;

non_empty_member_modifiers                         /* since 8.3 */
    : member_modifier                              { p.list($1) }
    | non_empty_member_modifiers member_modifier   { p.add($1, $2) }
    ;

member_modifier
    : T_PUBLIC                                     { flags(Modifiers::PUBLIC) }
    | T_PROTECTED                                  { flags(Modifiers::PROTECTED) }
    | T_PRIVATE                                    { flags(Modifiers::PRIVATE) }
    | T_PUBLIC_SET                                 /* since 8.4 */
        { flags(Modifiers::PUBLIC_SET) }
    | T_PROTECTED_SET                              /* since 8.4 */
        { flags(Modifiers::PROTECTED_SET) }
    | T_PRIVATE_SET                                /* since 8.4 */
        { flags(Modifiers::PRIVATE_SET) }
    | T_STATIC                                     { flags(Modifiers::STATIC) }
    | T_ABSTRACT                                   { flags(Modifiers::ABSTRACT) }
    | T_FINAL                                      { flags(Modifiers::FINAL) }
    | T_READONLY                                   /* since 8.1 */
        { flags(Modifiers::READONLY) }
    ;

property_list
    : property_list ',' property                   { p.add($1, $3) }
    | property                                     { p.list($1) }
    ;

property
    : T_VARIABLE backup_doc_comment                { p.node(Kind::PropElem, [$1, NULL, $2, NULL]) }
    | T_VARIABLE '=' expr backup_doc_comment       { p.node(Kind::PropElem, [$1, $3, $4, NULL]) }
    ;

hooked_property                                    /* since 8.4 */
    : T_VARIABLE backup_doc_comment '{' property_hook_list '}'
        { p.node(Kind::PropElem, [$1, NULL, $2, p.block($3, $4, $5)]) }
    | T_VARIABLE '=' expr backup_doc_comment '{' property_hook_list '}'
        { p.node(Kind::PropElem, [$1, $3, $4, p.block($5, $6, $7)]) }
    ;

property_hook_list                                 /* since 8.4 */
    : %empty                                       { p.empty_list() }
    | property_hook_list property_hook             { p.add($1, $2) }
    | property_hook_list attributes property_hook  { p.add($1, p.with_attributes($3, $2)) }
    ;

optional_property_hook_list                        /* since 8.4 */
    : %empty
    | '{' property_hook_list '}'                   { p.block($1, $2, $3) }
    ;

property_hook_modifiers                            /* since 8.4 */
    : %empty
    | non_empty_member_modifiers                   { p.modifiers_of(Target::Hook, $1)? }
    ;

property_hook                                      /* since 8.4 */
    : property_hook_modifiers returns_ref T_STRING backup_doc_comment mid_line
      optional_parameter_list backup_fn_flags property_hook_body backup_fn_flags
        { p.function(Kind::PropertyHook, $5, [$1, $2, $9], $7, [$3, $4, $6, $8, NULL]) }
    ;

property_hook_body                                 /* since 8.4 */
    : ';'                                          { NULL }
    | '{' inner_statement_list '}'                 { p.block($1, $2, $3) }
    | T_DOUBLE_ARROW expr ';'                      { p.node(Kind::PropertyHookShortBody, [$2]) }
    ;

optional_parameter_list                            /* since 8.4 */
    : %empty
    | '(' parameter_list ')'                       { p.parameters($1, $2, $3) }
    ;

class_const_list
    : class_const_list ',' class_const_decl        { p.add($1, $3) }
    | class_const_decl                             { p.list($1) }
    ;

class_const_decl
    : identifier '=' expr                          /* only 7.0 */
        { p.node(Kind::ConstElem, [$1, $3, NULL]) }
    | identifier '=' expr backup_doc_comment       /* 7.1 to 8.2 */
        { p.node(Kind::ConstElem, [$1, $3, $4]) }
    | T_STRING '=' expr backup_doc_comment         /* since 8.3 */
        { p.node(Kind::ConstElem, [$1, $3, $4]) }
    | semi_reserved '=' expr backup_doc_comment    /* since 8.3 */
        { let name = p.keyword_as_name($1)?; p.node(Kind::ConstElem, [name, $3, $4]) }
    ;

const_decl
    : T_STRING '=' expr                            /* only 7.0 */
        { p.node(Kind::ConstElem, [$1, $3, NULL]) }
    | T_STRING '=' expr backup_doc_comment         /* since 7.1 */
        { p.node(Kind::ConstElem, [$1, $3, $4]) }
    ;

// --- Expressions ---------------------------------------------------------------------------------

echo_expr_list
    : echo_expr_list ',' echo_expr                 { p.add($1, $3) }
    | echo_expr                                    { p.list($1) }
    ;

echo_expr
    : expr                                         { p.node(Kind::Echo, [$1]) }
    ;

// The last expression of a condition has a value, so it cannot be `(void)`.
for_cond_exprs                                     /* since 8.5 */
    : %empty
    | non_empty_for_exprs ',' expr                 { let all = p.add($1, $3); p.enclose(Kind::ExprList, all) }
    | expr                                         { p.node(Kind::ExprList, [$1]) }
    ;

for_exprs
    : %empty
    | non_empty_for_exprs                          { p.close(Kind::ExprList, $1) }
    ;

non_empty_for_exprs
    : non_empty_for_exprs ',' expr                 { p.add($1, $3) }
    | non_empty_for_exprs ',' T_VOID_CAST expr     /* since 8.5 */
        { p.add($1, p.cast(TypeKind::Void, $4).over($3, $4)) }
    | T_VOID_CAST expr                             /* since 8.5 */
        { p.list(p.cast(TypeKind::Void, $2)) }
    | expr                                         { p.list($1) }
    ;

anonymous_class
    : T_CLASS mid_line ctor_arguments extends_from implements_list backup_doc_comment /* until 8.2 */
      '{' class_statement_list '}'
        { p.anonymous_class(NULL, $2, $3, [NULL, $6, $4, $5, p.block($7, $8, $9), NULL, NULL]) }
    | anonymous_class_modifiers_optional T_CLASS mid_line ctor_arguments extends_from /* since 8.3 */
      implements_list backup_doc_comment '{' class_statement_list '}'
        { p.anonymous_class($1, $3, $4, [NULL, $7, $5, $6, p.block($8, $9, $10), NULL, NULL]) }
    ;

new_expr                                           /* until 8.3 */
    : T_NEW class_name_reference ctor_arguments    { p.node(Kind::New, [$2, $3]) }
    | T_NEW anonymous_class                        { $2.over($1, $2) }
    | T_NEW attributes anonymous_class             /* since 8.0 */
        { p.with_class_attributes($3, $2).over($1, $3) }
    ;

new_dereferenceable                                /* since 8.4 */
    : T_NEW class_name_reference argument_list     { p.node(Kind::New, [$2, $3]) }
    | T_NEW anonymous_class                        { $2.over($1, $2) }
    | T_NEW attributes anonymous_class             { p.with_class_attributes($3, $2).over($1, $3) }
    ;

new_non_dereferenceable                            /* since 8.4 */
    : T_NEW class_name_reference                   { p.node(Kind::New, [$2, p.no_arguments()]) }
    ;

// Since 7.3 this is `expr` itself.
expr_without_variable
    : variable                                     /* since 7.3 */
    | T_LIST '(' assignment_list ')' '=' expr      /* only 7.0 */
        { p.node(Kind::Assign, [p.array(ArraySyntax::List, $1, $3, $4), $6]) }
    | T_LIST '(' array_pair_list ')' '=' expr      /* since 7.1 */
        { p.node(Kind::Assign, [p.array(ArraySyntax::List, $1, $3, $4), $6]) }
    | '[' array_pair_list ']' '=' expr             /* since 7.1 */
        { p.node(Kind::Assign, [p.array(ArraySyntax::Short, $1, $2, $3), $5]) }
    | variable '=' expr                            { p.node(Kind::Assign, [$1, $3]) }
    | variable '=' ampersand variable              { p.node(Kind::AssignRef, [$1, $4]) }
    | T_CLONE clone_argument_list                  /* since 8.5 */
        { p.keyword_call("clone", $1, $2) }
    | T_CLONE expr                                 /* until 8.4 */
        { p.construct_as_call("clone", $1, $2) }
    | T_CLONE expr                                 /* since 8.5 */
        { p.keyword_call("clone", $1, p.wrap(Kind::ArgList, $2)) }
    | variable T_PLUS_EQUAL expr                   { p.assign_op(BinaryOp::Add, $1, $3) }
    | variable T_MINUS_EQUAL expr                  { p.assign_op(BinaryOp::Sub, $1, $3) }
    | variable T_MUL_EQUAL expr                    { p.assign_op(BinaryOp::Mul, $1, $3) }
    | variable T_POW_EQUAL expr                    { p.assign_op(BinaryOp::Pow, $1, $3) }
    | variable T_DIV_EQUAL expr                    { p.assign_op(BinaryOp::Div, $1, $3) }
    | variable T_CONCAT_EQUAL expr                 { p.assign_op(BinaryOp::Concat, $1, $3) }
    | variable T_MOD_EQUAL expr                    { p.assign_op(BinaryOp::Mod, $1, $3) }
    | variable T_AND_EQUAL expr                    { p.assign_op(BinaryOp::BitwiseAnd, $1, $3) }
    | variable T_OR_EQUAL expr                     { p.assign_op(BinaryOp::BitwiseOr, $1, $3) }
    | variable T_XOR_EQUAL expr                    { p.assign_op(BinaryOp::BitwiseXor, $1, $3) }
    | variable T_SL_EQUAL expr                     { p.assign_op(BinaryOp::ShiftLeft, $1, $3) }
    | variable T_SR_EQUAL expr                     { p.assign_op(BinaryOp::ShiftRight, $1, $3) }
    | variable T_COALESCE_EQUAL expr               /* since 7.4 */
        { p.assign_op(BinaryOp::Coalesce, $1, $3) }
    | variable T_INC                               { p.node(Kind::PostInc, [$1]) }
    | T_INC variable                               { p.node(Kind::PreInc, [$2]) }
    | variable T_DEC                               { p.node(Kind::PostDec, [$1]) }
    | T_DEC variable                               { p.node(Kind::PreDec, [$2]) }
    | expr T_BOOLEAN_OR expr                       { p.binary(BinaryOp::BoolOr, $1, $3) }
    | expr T_BOOLEAN_AND expr                      { p.binary(BinaryOp::BoolAnd, $1, $3) }
    | expr T_LOGICAL_OR expr                       { p.binary(BinaryOp::BoolOr, $1, $3) }
    | expr T_LOGICAL_AND expr                      { p.binary(BinaryOp::BoolAnd, $1, $3) }
    | expr T_LOGICAL_XOR expr                      { p.binary(BinaryOp::BoolXor, $1, $3) }
    | expr '|' expr                                { p.binary(BinaryOp::BitwiseOr, $1, $3) }
    | expr T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG expr /* since 8.1 */
        { p.binary(BinaryOp::BitwiseAnd, $1, $3) }
    | expr T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG expr
        { p.binary(BinaryOp::BitwiseAnd, $1, $3) }
    | expr '^' expr                                { p.binary(BinaryOp::BitwiseXor, $1, $3) }
    | expr '.' expr                                /* until 8.1 */
        { p.binary(BinaryOp::Concat, $1, $3) }
    | expr '.' expr                                /* since 8.2 */
        { p.folding_concat($1, $3) }
    | expr '+' expr                                { p.binary(BinaryOp::Add, $1, $3) }
    | expr '-' expr                                { p.binary(BinaryOp::Sub, $1, $3) }
    | expr '*' expr                                { p.binary(BinaryOp::Mul, $1, $3) }
    | expr T_POW expr                              { p.binary(BinaryOp::Pow, $1, $3) }
    | expr '/' expr                                { p.binary(BinaryOp::Div, $1, $3) }
    | expr '%' expr                                { p.binary(BinaryOp::Mod, $1, $3) }
    | expr T_SL expr                               { p.binary(BinaryOp::ShiftLeft, $1, $3) }
    | expr T_SR expr                               { p.binary(BinaryOp::ShiftRight, $1, $3) }
    | '+' expr %prec '~'                           { p.unary(UnaryOp::Plus, $2) }
    | '-' expr %prec '~'                           { p.unary(UnaryOp::Minus, $2) }
    | '!' expr                                     { p.unary(UnaryOp::BoolNot, $2) }
    | '~' expr                                     { p.unary(UnaryOp::BitwiseNot, $2) }
    | expr T_IS_IDENTICAL expr                     { p.binary(BinaryOp::IsIdentical, $1, $3) }
    | expr T_IS_NOT_IDENTICAL expr                 { p.binary(BinaryOp::IsNotIdentical, $1, $3) }
    | expr T_IS_EQUAL expr                         { p.binary(BinaryOp::IsEqual, $1, $3) }
    | expr T_IS_NOT_EQUAL expr                     { p.binary(BinaryOp::IsNotEqual, $1, $3) }
    | expr T_PIPE expr                             /* since 8.5 */
        { p.binary(BinaryOp::Pipe, $1, $3) }
    | expr '<' expr                                { p.binary(BinaryOp::IsSmaller, $1, $3) }
    | expr T_IS_SMALLER_OR_EQUAL expr              { p.binary(BinaryOp::IsSmallerOrEqual, $1, $3) }
    | expr '>' expr                                { p.binary(BinaryOp::IsGreater, $1, $3) }
    | expr T_IS_GREATER_OR_EQUAL expr              { p.binary(BinaryOp::IsGreaterOrEqual, $1, $3) }
    | expr T_SPACESHIP expr                        { p.binary(BinaryOp::Spaceship, $1, $3) }
    | expr T_INSTANCEOF class_name_reference       { p.node(Kind::Instanceof, [$1, $3]) }
    | '(' expr ')'                                 /* until 7.3 */
        { $2 }
    | '(' expr ')'                                 /* since 7.4 */
        { $2.with_if(Kind::Conditional, ConditionalFlags::PARENTHESIZED) }
    | new_expr                                     /* until 8.3 */
    | new_dereferenceable                          /* since 8.4 */
    | new_non_dereferenceable                      /* since 8.4 */
    | expr '?' expr ':' expr                       { p.node(Kind::Conditional, [$1, $3, $5]) }
    | expr '?' ':' expr                            { p.node(Kind::Conditional, [$1, NULL, $4]) }
    | expr T_COALESCE expr                         { p.binary(BinaryOp::Coalesce, $1, $3) }
    | internal_functions_in_yacc
    | T_INT_CAST expr                              { p.cast(TypeKind::Long, $2) }
    | T_DOUBLE_CAST expr                           { p.cast(TypeKind::Double, $2) }
    | T_STRING_CAST expr                           { p.cast(TypeKind::String, $2) }
    | T_ARRAY_CAST expr                            { p.cast(TypeKind::Array, $2) }
    | T_OBJECT_CAST expr                           { p.cast(TypeKind::Object, $2) }
    | T_BOOL_CAST expr                             { p.cast(TypeKind::Bool, $2) }
    | T_UNSET_CAST expr                            { p.cast(TypeKind::Null, $2) }
    | T_EXIT exit_expr                             /* until 8.3 */
        { p.construct_as_call("exit", $1, $2) }
    | T_EXIT ctor_arguments                        /* since 8.4 */
        { p.keyword_call("exit", $1, $2) }
    | '@' expr                                     { p.unary(UnaryOp::Silence, $2) }
    | scalar
    | '`' backticks_expr '`'                       { p.node(Kind::ShellExec, [$2]) }
    | T_PRINT expr                                 { p.node(Kind::Print, [$2]) }
    | T_YIELD                                      { p.yielding(Kind::Yield, [NULL, NULL]) }
    | T_YIELD expr                                 { p.yielding(Kind::Yield, [$2, NULL]) }
    | T_YIELD expr T_DOUBLE_ARROW expr             /* until 7.2 */
        { p.yielding(Kind::Yield, [$4.on_line_of($2), $2]) }
    | T_YIELD expr T_DOUBLE_ARROW expr             /* since 7.3 */
        { p.yielding(Kind::Yield, [$4, $2]) }
    | T_YIELD_FROM expr                            { p.yielding(Kind::YieldFrom, [$2]) }
    | T_THROW expr                                 /* since 8.0 */
        { p.node(Kind::Throw, [$2]) }
    | function returns_ref backup_doc_comment '(' parameter_list ')' lexical_vars return_type /* only 7.0 */
      '{' inner_statement_list '}'
        { p.function(Kind::Closure, $1, [$2], NULL,
            [$3, p.parameters($4, $5, $6), $7, p.block($9, $10, $11), $8, NULL]) }
    | T_STATIC function returns_ref backup_doc_comment '(' parameter_list ')' lexical_vars /* only 7.0 */
      return_type '{' inner_statement_list '}'
        { p.function(Kind::Closure, $2, [flags(Modifiers::STATIC), $3], NULL,
            [$4, p.parameters($5, $6, $7), $8, p.block($10, $11, $12), $9, NULL]) }
    | function returns_ref backup_doc_comment '(' parameter_list ')' lexical_vars return_type /* 7.1 to 7.3 */
      backup_fn_flags '{' inner_statement_list '}' backup_fn_flags
        { p.function(Kind::Closure, $1, [$2, $13], $9,
            [$3, p.parameters($4, $5, $6), $7, p.block($10, $11, $12), $8, NULL]) }
    | T_STATIC function returns_ref backup_doc_comment '(' parameter_list ')' lexical_vars /* 7.1 to 7.3 */
      return_type backup_fn_flags '{' inner_statement_list '}' backup_fn_flags
        { p.function(Kind::Closure, $2, [flags(Modifiers::STATIC), $3, $14], $10,
            [$4, p.parameters($5, $6, $7), $8, p.block($11, $12, $13), $9, NULL]) }
    | inline_function                              /* since 7.4 */
    | attributes inline_function                   /* since 8.0 */
        { p.with_attributes($2, $1) }
    | T_STATIC inline_function                     /* since 7.4 */
        { p.static_function($2) }
    | attributes T_STATIC inline_function          /* since 8.0 */
        { p.static_function(p.with_attributes($3, $1)) }
    | match                                        /* since 8.0 */
    ;

// --- Closures ------------------------------------------------------------------------------------

inline_function                                    /* since 7.4 */
    : function returns_ref backup_doc_comment '(' parameter_list ')' lexical_vars return_type
      backup_fn_flags '{' inner_statement_list '}' backup_fn_flags
        { p.function(Kind::Closure, $1, [$2, $13], $9,
            [$3, p.parameters($4, $5, $6), $7, p.block($10, $11, $12), $8, NULL]) }
    | fn returns_ref '(' parameter_list ')' return_type backup_doc_comment /* until 7.4 */
      T_DOUBLE_ARROW backup_fn_flags backup_lex_pos expr backup_fn_flags
        { p.function(Kind::ArrowFunc, $1, [$2, $12], $9,
            [$7, p.parameters($3, $4, $5), p.wrap(Kind::Return, $11), $6, NULL]) }
    | fn returns_ref backup_doc_comment '(' parameter_list ')' return_type /* 8.0 to 8.5 */
      T_DOUBLE_ARROW backup_fn_flags backup_lex_pos expr backup_fn_flags
        { p.function(Kind::ArrowFunc, $1, [$2, $12], $9,
            [$3, p.parameters($4, $5, $6), p.wrap(Kind::Return, $11), $7, NULL]) }
    | fn returns_ref backup_doc_comment '(' parameter_list ')' return_type /* since 8.6 */
      T_DOUBLE_ARROW backup_fn_flags expr backup_fn_flags
        { p.function(Kind::ArrowFunc, $1, [$2, $11], $9,
            [$3, p.parameters($4, $5, $6), p.wrap(Kind::Return, $10), $7, NULL]) }
    ;

fn                                                 /* since 7.4 */
    : T_FN                                         { p.current_line() }
    ;

function
    : T_FUNCTION                                   { p.current_line() }
    ;

backup_doc_comment
    : %empty                                       { p.take_doc_comment() }
    ;

// Stands on both sides of a body. The first saves the outer function's flags; the second takes the body's.
backup_fn_flags                                    /* since 7.1 */
    : %empty                                       /* until 7.3 */
        { p.take_function_flags() }
    | %empty %prec PREC_ARROW_FUNCTION             /* since 7.4 */
        { p.take_function_flags() }
    ;

backup_lex_pos                                     /* 7.4 to 8.5 */
    : %empty
    ;

returns_ref
    : %empty
    | ampersand                                    { flags(Modifiers::RETURNS_REF) }
    ;

lexical_vars
    : %empty
    | T_USE '(' lexical_var_list ')'               /* until 7.4 */
        { p.enclose(Kind::ClosureUses, $3) }
    | T_USE '(' lexical_var_list possible_comma ')' /* since 8.0 */
        { p.enclose(Kind::ClosureUses, $3) }
    ;

lexical_var_list
    : lexical_var_list ',' lexical_var             { p.add($1, $3) }
    | lexical_var                                  { p.list($1) }
    ;

lexical_var
    : T_VARIABLE                                   { p.flagged(Kind::ClosureVar, ClosureUse::Value, [$1]) }
    | ampersand T_VARIABLE                         { p.flagged(Kind::ClosureVar, ClosureUse::Reference, [$2]) }
    ;

// --- Calls, constants and literals ---------------------------------------------------------------

function_call
    : name argument_list                           { p.node(Kind::Call, [$1, $2]) }
    | T_READONLY argument_list                     /* since 8.2 */
        { let name = p.keyword_as_name($1)?; p.node(Kind::Call, [p.as_name(name), $2]) }
    | class_name T_PAAMAYIM_NEKUDOTAYIM member_name argument_list
        { p.node(Kind::StaticCall, [$1, $3, $4]) }
    | variable_class_name T_PAAMAYIM_NEKUDOTAYIM member_name argument_list
        { p.node(Kind::StaticCall, [p.as_name($1), $3, $4]) }
    | callable_expr argument_list                  /* until 8.1 */
        { p.node(Kind::Call, [p.as_name($1), $2]) }
    | callable_expr mid_line argument_list         /* since 8.2 */
        { p.node_on_line($2, Kind::Call, [p.as_name($1), $3]) }
    ;

class_name
    : T_STATIC                                     { p.static_name() }
    | name
    ;

class_name_reference
    : class_name
    | new_variable
    | '(' expr ')'                                 /* since 8.0 */
        { p.as_name($2) }
    ;

exit_expr                                          /* until 8.3 */
    : %empty
    | '(' optional_expr ')'                        { $2 }
    ;

backticks_expr
    : %empty                                       { p.empty_string() }
    | T_ENCAPSED_AND_WHITESPACE
    | encaps_list                                  { p.close(Kind::EncapsList, $1) }
    ;

ctor_arguments
    : %empty                                       { p.no_arguments() }
    | argument_list
    ;

dereferenceable_scalar                             /* only 7.0 */
    : T_ARRAY '(' array_pair_list ')'              { p.array(ArraySyntax::Unstated, $1, $3, $4) }
    | '[' array_pair_list ']'                      { p.array(ArraySyntax::Unstated, $1, $2, $3) }
    | T_CONSTANT_ENCAPSED_STRING
    ;

dereferenceable_scalar                             /* since 7.1 */
    : T_ARRAY '(' array_pair_list ')'              { p.array(ArraySyntax::Long, $1, $3, $4) }
    | '[' array_pair_list ']'                      { p.array(ArraySyntax::Short, $1, $2, $3) }
    | T_CONSTANT_ENCAPSED_STRING
    | '"' encaps_list '"'                          /* since 8.0 */
        { p.enclose(Kind::EncapsList, $2) }
    ;

scalar                                             /* until 7.4 */
    : T_LNUMBER
    | T_DNUMBER
    | T_LINE                                       { p.flagged(Kind::MagicConst, MagicConst::Line, []) }
    | T_FILE                                       { p.flagged(Kind::MagicConst, MagicConst::File, []) }
    | T_DIR                                        { p.flagged(Kind::MagicConst, MagicConst::Dir, []) }
    | T_TRAIT_C                                    { p.flagged(Kind::MagicConst, MagicConst::Trait, []) }
    | T_METHOD_C                                   { p.flagged(Kind::MagicConst, MagicConst::Method, []) }
    | T_FUNC_C                                     { p.flagged(Kind::MagicConst, MagicConst::Function, []) }
    | T_NS_C                                       { p.flagged(Kind::MagicConst, MagicConst::Namespace, []) }
    | T_CLASS_C                                    { p.flagged(Kind::MagicConst, MagicConst::Class, []) }
    | T_START_HEREDOC T_ENCAPSED_AND_WHITESPACE T_END_HEREDOC
        { p.heredoc($2) }
    | T_START_HEREDOC T_END_HEREDOC                { p.empty_string() }
    | '"' encaps_list '"'                          { p.enclose(Kind::EncapsList, $2) }
    | T_START_HEREDOC encaps_list T_END_HEREDOC    { p.enclose(Kind::EncapsList, $2) }
    | dereferencable_scalar
    | constant
    ;

scalar                                             /* since 8.0 */
    : T_LNUMBER
    | T_DNUMBER
    | T_START_HEREDOC T_ENCAPSED_AND_WHITESPACE T_END_HEREDOC
        { p.heredoc($2) }
    | T_START_HEREDOC T_END_HEREDOC                { p.empty_string() }
    | T_START_HEREDOC encaps_list T_END_HEREDOC    { p.enclose(Kind::EncapsList, $2) }
    | dereferenceable_scalar
    | constant
    | class_constant
    ;

constant                                           /* until 7.4 */
    : name                                         { p.node(Kind::Const, [$1]) }
    | class_name T_PAAMAYIM_NEKUDOTAYIM identifier { p.class_constant($1, $3) }
    | variable_class_name T_PAAMAYIM_NEKUDOTAYIM identifier
        { p.class_constant($1, $3) }
    ;

constant                                           /* since 8.0 */
    : name                                         { p.node(Kind::Const, [$1]) }
    | T_LINE                                       { p.flagged(Kind::MagicConst, MagicConst::Line, []) }
    | T_FILE                                       { p.flagged(Kind::MagicConst, MagicConst::File, []) }
    | T_DIR                                        { p.flagged(Kind::MagicConst, MagicConst::Dir, []) }
    | T_TRAIT_C                                    { p.flagged(Kind::MagicConst, MagicConst::Trait, []) }
    | T_METHOD_C                                   { p.flagged(Kind::MagicConst, MagicConst::Method, []) }
    | T_FUNC_C                                     { p.flagged(Kind::MagicConst, MagicConst::Function, []) }
    | T_PROPERTY_C                                 /* since 8.4 */
        { p.flagged(Kind::MagicConst, MagicConst::Property, []) }
    | T_NS_C                                       { p.flagged(Kind::MagicConst, MagicConst::Namespace, []) }
    | T_CLASS_C                                    { p.flagged(Kind::MagicConst, MagicConst::Class, []) }
    ;

class_constant                                     /* since 8.0 */
    : class_name T_PAAMAYIM_NEKUDOTAYIM identifier { p.class_constant($1, $3) }
    | variable_class_name T_PAAMAYIM_NEKUDOTAYIM identifier
        { p.class_constant($1, $3) }
    | class_name T_PAAMAYIM_NEKUDOTAYIM '{' expr '}' /* since 8.3 */
        { p.node(Kind::ClassConst, [$1, $4]) }
    | variable_class_name T_PAAMAYIM_NEKUDOTAYIM '{' expr '}' /* since 8.3 */
        { p.node(Kind::ClassConst, [p.as_name($1), $4]) }
    ;

possible_comma                                     /* only 7.0 */
    : %empty
    | ','
    ;

expr                                               /* until 7.2 */
    : variable
    | expr_without_variable
    ;

optional_expr
    : %empty
    | expr
    ;

// --- Variables -----------------------------------------------------------------------------------

variable_class_name
    : fully_dereferenceable
    ;

fully_dereferenceable
    : variable
    | '(' expr ')'                                 /* until 8.3 */
        { $2 }
    | '(' expr ')'                                 /* since 8.4 */
        { $2.with_if(Kind::StaticProp, Grouping::Parenthesized) }
    | dereferenceable_scalar
    | class_constant                               /* since 8.0 */
    | new_dereferenceable                          /* since 8.4 */
    ;

array_object_dereferenceable                       /* since 8.0 */
    : fully_dereferenceable
    | constant
    ;

callable_expr
    : callable_variable
    | '(' expr ')'                                 { $2 }
    | dereferenceable_scalar
    | new_dereferenceable                          /* since 8.4 */
    ;

callable_variable
    : simple_variable                              { p.node(Kind::Var, [$1]) }
    | array_object_dereferenceable '[' optional_expr ']'
        { p.node(Kind::Dim, [$1, $3]) }
    | constant '[' optional_expr ']'               /* until 7.4 */
        { p.node(Kind::Dim, [$1, $3]) }
    | array_object_dereferenceable '{' expr '}'    /* until 7.3 */
        { p.node(Kind::Dim, [$1, $3]) }
    | array_object_dereferenceable '{' expr '}'    /* 7.4 to 8.3 */
        { p.flagged(Kind::Dim, DimFlags::ALTERNATIVE_SYNTAX, [$1, $3]) }
    | array_object_dereferenceable T_OBJECT_OPERATOR property_name argument_list
        { p.node(Kind::MethodCall, [$1, $3, $4]) }
    | array_object_dereferenceable T_NULLSAFE_OBJECT_OPERATOR property_name argument_list /* since 8.0 */
        { p.node(Kind::NullsafeMethodCall, [$1, $3, $4]) }
    | function_call
    ;

variable
    : callable_variable
    | static_member
    | array_object_dereferenceable T_OBJECT_OPERATOR property_name
        { p.node(Kind::Prop, [$1, $3]) }
    | array_object_dereferenceable T_NULLSAFE_OBJECT_OPERATOR property_name /* since 8.0 */
        { p.node(Kind::NullsafeProp, [$1, $3]) }
    ;

// The value is the variable's name, not yet a variable.
simple_variable
    : T_VARIABLE
    | '$' '{' expr '}'                             { $3 }
    | '$' simple_variable                          { p.variable($2) }
    ;

static_member
    : class_name T_PAAMAYIM_NEKUDOTAYIM simple_variable
        { p.node(Kind::StaticProp, [$1, $3]) }
    | variable_class_name T_PAAMAYIM_NEKUDOTAYIM simple_variable
        { p.node(Kind::StaticProp, [p.as_name($1), $3]) }
    ;

new_variable
    : simple_variable                              { p.node(Kind::Var, [$1]) }
    | new_variable '[' optional_expr ']'           { p.node(Kind::Dim, [$1, $3]) }
    | new_variable '{' expr '}'                    /* until 7.3 */
        { p.node(Kind::Dim, [$1, $3]) }
    | new_variable '{' expr '}'                    /* 7.4 to 8.3 */
        { p.flagged(Kind::Dim, DimFlags::ALTERNATIVE_SYNTAX, [$1, $3]) }
    | new_variable T_OBJECT_OPERATOR property_name { p.node(Kind::Prop, [$1, $3]) }
    | new_variable T_NULLSAFE_OBJECT_OPERATOR property_name /* since 8.0 */
        { p.node(Kind::NullsafeProp, [$1, $3]) }
    | class_name T_PAAMAYIM_NEKUDOTAYIM simple_variable
        { p.node(Kind::StaticProp, [$1, $3]) }
    | new_variable T_PAAMAYIM_NEKUDOTAYIM simple_variable
        { p.node(Kind::StaticProp, [$1, $3]) }
    ;

member_name
    : identifier
    | '{' expr '}'                                 { $2 }
    | simple_variable                              { p.node(Kind::Var, [$1]) }
    ;

property_name
    : T_STRING
    | '{' expr '}'                                 { $2 }
    | simple_variable                              { p.node(Kind::Var, [$1]) }
    ;

// --- Arrays --------------------------------------------------------------------------------------

assignment_list                                    /* only 7.0 */
    : assignment_list ',' assignment_list_element  { p.add($1, $3) }
    | assignment_list_element                      { p.list($1) }
    ;

// php-ast gives these the shape that they have from 7.1.
assignment_list_element                            /* only 7.0 */
    : variable                                     { p.node(Kind::ArrayElem, [$1, NULL]) }
    | T_LIST '(' assignment_list ')'
        { p.node(Kind::ArrayElem, [p.array(ArraySyntax::List, $1, $3, $4), NULL]) }
    | %empty
    ;

array_pair_list                                    /* only 7.0 */
    : %empty                                       { p.empty_list() }
    | non_empty_array_pair_list possible_comma
    ;

array_pair_list                                    /* since 7.1 */
    : non_empty_array_pair_list                    { p.without_trailing_gap($1) }
    ;

possible_array_pair                                /* since 7.1 */
    : %empty
    | array_pair
    ;

non_empty_array_pair_list
    : non_empty_array_pair_list ',' possible_array_pair
        { p.add($1, $3) }
    | possible_array_pair                          { p.list($1) }
    ;

// Until 7.2 a node has the least line of its children. That shows only where a later child comes first in the source.
array_pair                                         /* until 7.2 */
    : expr T_DOUBLE_ARROW expr                     { p.node(Kind::ArrayElem, [$3.on_line_of($1), $1]) }
    | expr                                         { p.node(Kind::ArrayElem, [$1, NULL]) }
    | expr T_DOUBLE_ARROW '&' variable
        { p.flagged(Kind::ArrayElem, ElementBinding::Reference, [$4.on_line_of($1), $1]) }
    | '&' variable
        { p.flagged(Kind::ArrayElem, ElementBinding::Reference, [$2, NULL]) }
    | expr T_DOUBLE_ARROW T_LIST '(' array_pair_list ')' /* since 7.1 */
        { p.node(Kind::ArrayElem, [p.array(ArraySyntax::List, $3, $5, $6).on_line_of($1), $1]) }
    | T_LIST '(' array_pair_list ')'               /* since 7.1 */
        { p.node(Kind::ArrayElem, [p.array(ArraySyntax::List, $1, $3, $4), NULL]) }
    ;

array_pair                                         /* since 7.3 */
    : expr T_DOUBLE_ARROW expr                     { p.node(Kind::ArrayElem, [$3, $1]) }
    | expr                                         { p.node(Kind::ArrayElem, [$1, NULL]) }
    | expr T_DOUBLE_ARROW ampersand variable       { p.flagged(Kind::ArrayElem, ElementBinding::Reference, [$4, $1]) }
    | ampersand variable
        { p.flagged(Kind::ArrayElem, ElementBinding::Reference, [$2, NULL]) }
    | T_ELLIPSIS expr                              /* since 7.4 */
        { p.node(Kind::Unpack, [$2]) }
    | expr T_DOUBLE_ARROW T_LIST '(' array_pair_list ')'
        { p.node(Kind::ArrayElem, [p.array(ArraySyntax::List, $3, $5, $6), $1]) }
    | T_LIST '(' array_pair_list ')'
        { p.node(Kind::ArrayElem, [p.array(ArraySyntax::List, $1, $3, $4), NULL]) }
    ;

// --- Variables in strings ------------------------------------------------------------------------

encaps_list
    : encaps_list encaps_var                       { p.add($1, $2) }
    | encaps_list T_ENCAPSED_AND_WHITESPACE        { p.add($1, $2) }
    | encaps_var                                   { p.list($1) }
    | T_ENCAPSED_AND_WHITESPACE encaps_var         { p.pair($1, $2) }
    ;

encaps_var
    : T_VARIABLE                                   { p.node(Kind::Var, [$1]) }
    | T_VARIABLE '[' encaps_var_offset ']'         { p.node(Kind::Dim, [p.variable($1), $3]) }
    | T_VARIABLE T_OBJECT_OPERATOR T_STRING        { p.node(Kind::Prop, [p.variable($1), $3]) }
    | T_VARIABLE T_NULLSAFE_OBJECT_OPERATOR T_STRING /* since 8.0 */
        { p.node(Kind::NullsafeProp, [p.variable($1), $3]) }
    | T_DOLLAR_OPEN_CURLY_BRACES expr '}'          /* until 8.1 */
        { p.node(Kind::Var, [$2]) }
    | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '}' /* until 8.1 */
        { p.node(Kind::Var, [$2]) }
    | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '[' expr ']' '}' /* until 8.1 */
        { p.node(Kind::Dim, [p.variable($2), $4]) }
    | T_DOLLAR_OPEN_CURLY_BRACES expr '}'          /* since 8.2 */
        { p.flagged(Kind::Var, VarFlags::DOLLAR_CURLY_VAR_VAR, [$2]) }
    | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '}' /* since 8.2 */
        { p.flagged(Kind::Var, VarFlags::DOLLAR_CURLY, [$2]) }
    | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '[' expr ']' '}' /* since 8.2 */
        { p.flagged(Kind::Dim, DimFlags::DOLLAR_CURLY, [p.variable($2), $4]) }
    | T_CURLY_OPEN variable '}'                    { $2 }
    ;

encaps_var_offset
    : T_STRING
    | T_NUM_STRING
    | '-' T_NUM_STRING                             /* since 7.1 */
        { p.negative_offset($2) }
    | T_VARIABLE                                   { p.node(Kind::Var, [$1]) }
    ;

// --- Constructs that look like functions ---------------------------------------------------------

internal_functions_in_yacc
    : T_ISSET '(' isset_variables ')'              /* until 7.2 */
        { $3.over($1, $4) }
    | T_ISSET '(' isset_variables possible_comma ')' /* since 7.3 */
        { $3.over($1, $5) }
    | T_EMPTY '(' expr ')'                         { p.node(Kind::Empty, [$3]) }
    | T_INCLUDE expr                               { p.flagged(Kind::IncludeOrEval, IncludeKind::Include, [$2]) }
    | T_INCLUDE_ONCE expr                          { p.flagged(Kind::IncludeOrEval, IncludeKind::IncludeOnce, [$2]) }
    | T_EVAL '(' expr ')'                          { p.flagged(Kind::IncludeOrEval, IncludeKind::Eval, [$3]) }
    | T_REQUIRE expr                               { p.flagged(Kind::IncludeOrEval, IncludeKind::Require, [$2]) }
    | T_REQUIRE_ONCE expr                          { p.flagged(Kind::IncludeOrEval, IncludeKind::RequireOnce, [$2]) }
    ;

isset_variables
    : isset_variable
    | isset_variables ',' isset_variable           { p.binary(BinaryOp::BoolAnd, $1, $3) }
    ;

isset_variable
    : expr                                         { p.node(Kind::Isset, [$1]) }
    ;

// --- Upstream's mid-rule actions, which cfgrammar lacks ------------------------------------------

mid_line
    : %empty                                       { p.current_line() }
    ;

mid_forget_doc_comment
    : %empty                                       { p.forget_doc_comment(); NULL }
    ;

// Follows `'(' const_list ')'`: $-1 is that list.
mid_check_encoding
    : %empty                                       { p.check_encoding($-1)? }
    ;
