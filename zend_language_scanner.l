// PHP's scanner, for every release. It mirrors Zend/zend_language_scanner.l: the same start states,
// and the same rules in the same order. docs/grammar.md explains the notation in full.
//
//     <STATES>pattern    <change of state>    TOKEN or { action }    /* releases */
//
// The longest match wins, then the earlier rule. Letter case never matters. Past the end of the
// source the scanner reads one NUL byte. A change of state is <STATE> to begin it, <+STATE> to push
// it, or <-> to pop. An action is Rust: `s` is the scanner in src/scanner, `first` is the first byte
// of the match, and the result is a token.

%x ST_IN_SCRIPTING ST_LOOKING_FOR_PROPERTY ST_LOOKING_FOR_VARNAME ST_VAR_OFFSET
%x ST_DOUBLE_QUOTES ST_BACKQUOTE ST_HEREDOC ST_NOWDOC ST_END_HEREDOC SHEBANG

LNUM                 [0-9]+                                       /* until 7.3 */
LNUM                 [0-9]+(_[0-9]+)*                             /* since 7.4 */
DNUM                 ({LNUM}?"."{LNUM})|({LNUM}"."{LNUM}?)
EXPONENT_DNUM        (({LNUM}|{DNUM})[eE][+-]?{LNUM})
HNUM                 "0x"[0-9a-fA-F]+                             /* until 7.3 */
HNUM                 "0x"[0-9a-fA-F]+(_[0-9a-fA-F]+)*             /* since 7.4 */
BNUM                 "0b"[01]+                                    /* until 7.3 */
BNUM                 "0b"[01]+(_[01]+)*                           /* since 7.4 */
ONUM                 "0o"[0-7]+(_[0-7]+)*                         /* since 8.1 */
LABEL_START          [a-zA-Z_\x7f-\xff]                           /* only 7.0 */
LABEL_START          [a-zA-Z_\x80-\xff]                           /* since 7.1 */
LABEL_PART           {LABEL_START}|[0-9]
LABEL                {LABEL_START}{LABEL_PART}*
WHITESPACE           [ \n\r\t]+
TABS_AND_SPACES      [ \t]*
TOKENS               [;:,.|^&+\-/*=%!~$<>?@]
ANY_CHAR             [\x00-\xff]
NEWLINE              ("\r"|"\n"|"\r\n")
MULTI_LINE_COMMENT   "/*"([^*\x00]*"*"+)([^*/\x00][^*\x00]*"*"+)*"/"
SINGLE_LINE_COMMENT  "//"[^\x00\n\r]*[\n\r]
HASH_COMMENT         "#"(([^\[\x00][^\x00\n\r]*[\n\r])|[\n\r])

// What may stand between two words that the scanner reads together.
GAP                  {WHITESPACE}                                 /* until 8.2 */
GAP                  ({WHITESPACE}|{MULTI_LINE_COMMENT}|{SINGLE_LINE_COMMENT}|{HASH_COMMENT})+  /* since 8.3 */

%%

// --- Keywords of functions and control flow --------------------------------

<ST_IN_SCRIPTING>"exit"                                 T_EXIT
<ST_IN_SCRIPTING>"die"                                  T_EXIT
<ST_IN_SCRIPTING>"fn"                                   T_FN                                        /* since 7.4 */
<ST_IN_SCRIPTING>"function"                             T_FUNCTION
<ST_IN_SCRIPTING>"const"                                T_CONST
<ST_IN_SCRIPTING>"return"                               T_RETURN
<ST_IN_SCRIPTING>"#["                                   { s.open_bracket(b'[', T_ATTRIBUTE) }       /* since 8.0 */
<ST_IN_SCRIPTING>"yield"{GAP}"from"[^a-zA-Z0-9_\x80-\xff] { s.give_back(1); s.count_lines(); T_YIELD_FROM }
<ST_IN_SCRIPTING>"yield"                                T_YIELD
<ST_IN_SCRIPTING>"try"                                  T_TRY
<ST_IN_SCRIPTING>"catch"                                T_CATCH
<ST_IN_SCRIPTING>"finally"                              T_FINALLY
<ST_IN_SCRIPTING>"throw"                                T_THROW
<ST_IN_SCRIPTING>"if"                                   T_IF
<ST_IN_SCRIPTING>"elseif"                               T_ELSEIF
<ST_IN_SCRIPTING>"endif"                                T_ENDIF
<ST_IN_SCRIPTING>"else"                                 T_ELSE
<ST_IN_SCRIPTING>"while"                                T_WHILE
<ST_IN_SCRIPTING>"endwhile"                             T_ENDWHILE
<ST_IN_SCRIPTING>"do"                                   T_DO
<ST_IN_SCRIPTING>"for"                                  T_FOR
<ST_IN_SCRIPTING>"endfor"                               T_ENDFOR
<ST_IN_SCRIPTING>"foreach"                              T_FOREACH
<ST_IN_SCRIPTING>"endforeach"                           T_ENDFOREACH
<ST_IN_SCRIPTING>"declare"                              T_DECLARE
<ST_IN_SCRIPTING>"enddeclare"                           T_ENDDECLARE
<ST_IN_SCRIPTING>"instanceof"                           T_INSTANCEOF
<ST_IN_SCRIPTING>"as"                                   T_AS
<ST_IN_SCRIPTING>"switch"                               T_SWITCH
<ST_IN_SCRIPTING>"match"                                T_MATCH                                     /* since 8.0 */
<ST_IN_SCRIPTING>"endswitch"                            T_ENDSWITCH
<ST_IN_SCRIPTING>"case"                                 T_CASE
<ST_IN_SCRIPTING>"default"                              T_DEFAULT
<ST_IN_SCRIPTING>"break"                                T_BREAK
<ST_IN_SCRIPTING>"continue"                             T_CONTINUE
<ST_IN_SCRIPTING>"goto"                                 T_GOTO
<ST_IN_SCRIPTING>"echo"                                 T_ECHO
<ST_IN_SCRIPTING>"print"                                T_PRINT

// --- Classes and members ---------------------------------------------------

<ST_IN_SCRIPTING>"class"                                T_CLASS
<ST_IN_SCRIPTING>"interface"                            T_INTERFACE
<ST_IN_SCRIPTING>"trait"                                T_TRAIT
// `enum` is a keyword only before a name, and these two words do not count as names.
<ST_IN_SCRIPTING>"enum"{GAP}("extends"|"implements")    { s.keep(4); s.word(T_STRING, 0) }          /* since 8.1 */
<ST_IN_SCRIPTING>"enum"{GAP}{LABEL_START}               { s.keep(4); T_ENUM }                       /* since 8.1 */
<ST_IN_SCRIPTING>"extends"                              T_EXTENDS
<ST_IN_SCRIPTING>"implements"                           T_IMPLEMENTS
<ST_IN_SCRIPTING>"->"                                   <+ST_LOOKING_FOR_PROPERTY> T_OBJECT_OPERATOR
<ST_IN_SCRIPTING>"?->"                                  <+ST_LOOKING_FOR_PROPERTY> T_NULLSAFE_OBJECT_OPERATOR /* since 8.0 */
<ST_IN_SCRIPTING,ST_LOOKING_FOR_PROPERTY>{WHITESPACE}+  T_WHITESPACE
<ST_LOOKING_FOR_PROPERTY>"->"                           T_OBJECT_OPERATOR
<ST_LOOKING_FOR_PROPERTY>"?->"                          T_NULLSAFE_OBJECT_OPERATOR                  /* since 8.0 */
<ST_LOOKING_FOR_PROPERTY>{LABEL}                        <-> { s.word(T_STRING, 0) }
<ST_IN_SCRIPTING>"::"                                   T_PAAMAYIM_NEKUDOTAYIM
<ST_IN_SCRIPTING>"..."                                  T_ELLIPSIS
<ST_IN_SCRIPTING>"??"                                   T_COALESCE
<ST_IN_SCRIPTING>"new"                                  T_NEW
<ST_IN_SCRIPTING>"clone"                                T_CLONE
<ST_IN_SCRIPTING>"var"                                  T_VAR

// --- Casts -----------------------------------------------------------------

<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}("int"|"integer"){TABS_AND_SPACES}")" T_INT_CAST               /* until 8.4 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"int"{TABS_AND_SPACES}")" T_INT_CAST                           /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"integer"{TABS_AND_SPACES}")" { s.long_cast("integer", "int", T_INT_CAST) } /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}("double"|"float"){TABS_AND_SPACES}")" T_DOUBLE_CAST           /* until 8.4 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"float"{TABS_AND_SPACES}")" T_DOUBLE_CAST                      /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"double"{TABS_AND_SPACES}")" { s.long_cast("double", "float", T_DOUBLE_CAST) } /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"real"{TABS_AND_SPACES}")" T_DOUBLE_CAST                       /* until 7.3 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"real"{TABS_AND_SPACES}")" { s.real_cast() }                   /* since 7.4 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}("string"|"binary"){TABS_AND_SPACES}")" T_STRING_CAST          /* until 8.4 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"string"{TABS_AND_SPACES}")" T_STRING_CAST                     /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"binary"{TABS_AND_SPACES}")" { s.long_cast("binary", "string", T_STRING_CAST) } /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"array"{TABS_AND_SPACES}")" T_ARRAY_CAST
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"object"{TABS_AND_SPACES}")" T_OBJECT_CAST
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}("bool"|"boolean"){TABS_AND_SPACES}")" T_BOOL_CAST             /* until 8.4 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"bool"{TABS_AND_SPACES}")" T_BOOL_CAST                         /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"boolean"{TABS_AND_SPACES}")" { s.long_cast("boolean", "bool", T_BOOL_CAST) } /* since 8.5 */
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"unset"{TABS_AND_SPACES}")" T_UNSET_CAST
<ST_IN_SCRIPTING>"("{TABS_AND_SPACES}"void"{TABS_AND_SPACES}")" T_VOID_CAST                         /* since 8.5 */

// --- Other keywords --------------------------------------------------------

<ST_IN_SCRIPTING>"eval"                                 T_EVAL
<ST_IN_SCRIPTING>"include"                              T_INCLUDE
<ST_IN_SCRIPTING>"include_once"                         T_INCLUDE_ONCE
<ST_IN_SCRIPTING>"require"                              T_REQUIRE
<ST_IN_SCRIPTING>"require_once"                         T_REQUIRE_ONCE
<ST_IN_SCRIPTING>"namespace"                            T_NAMESPACE
<ST_IN_SCRIPTING>"use"                                  T_USE
<ST_IN_SCRIPTING>"insteadof"                            T_INSTEADOF
<ST_IN_SCRIPTING>"global"                               T_GLOBAL
<ST_IN_SCRIPTING>"isset"                                T_ISSET
<ST_IN_SCRIPTING>"empty"                                T_EMPTY
<ST_IN_SCRIPTING>"__halt_compiler"                      T_HALT_COMPILER
<ST_IN_SCRIPTING>"static"                               T_STATIC
<ST_IN_SCRIPTING>"abstract"                             T_ABSTRACT
<ST_IN_SCRIPTING>"final"                                T_FINAL
<ST_IN_SCRIPTING>"private"                              T_PRIVATE
<ST_IN_SCRIPTING>"protected"                            T_PROTECTED
<ST_IN_SCRIPTING>"public(set)"                          T_PUBLIC_SET                                /* since 8.4 */
<ST_IN_SCRIPTING>"protected(set)"                       T_PROTECTED_SET                             /* since 8.4 */
<ST_IN_SCRIPTING>"private(set)"                         T_PRIVATE_SET                               /* since 8.4 */
<ST_IN_SCRIPTING>"public"                               T_PUBLIC
<ST_IN_SCRIPTING>"readonly"                             T_READONLY                                  /* since 8.1 */
// Keeps a function named `readonly` working. Later releases do this in the grammar.
<ST_IN_SCRIPTING>"readonly"[ \n\r\t]*"("                { s.keep(8); s.word(T_STRING, 0) }          /* only 8.1 */
<ST_IN_SCRIPTING>"unset"                                T_UNSET
<ST_IN_SCRIPTING>"=>"                                   T_DOUBLE_ARROW
<ST_IN_SCRIPTING>"list"                                 T_LIST
<ST_IN_SCRIPTING>"array"                                T_ARRAY
<ST_IN_SCRIPTING>"callable"                             T_CALLABLE

// --- Operators and brackets ------------------------------------------------

<ST_IN_SCRIPTING>"++"                                   T_INC
<ST_IN_SCRIPTING>"--"                                   T_DEC
<ST_IN_SCRIPTING>"==="                                  T_IS_IDENTICAL
<ST_IN_SCRIPTING>"!=="                                  T_IS_NOT_IDENTICAL
<ST_IN_SCRIPTING>"=="                                   T_IS_EQUAL
<ST_IN_SCRIPTING>"!="|"<>"                              T_IS_NOT_EQUAL
<ST_IN_SCRIPTING>"<=>"                                  T_SPACESHIP
<ST_IN_SCRIPTING>"<="                                   T_IS_SMALLER_OR_EQUAL
<ST_IN_SCRIPTING>">="                                   T_IS_GREATER_OR_EQUAL
<ST_IN_SCRIPTING>"+="                                   T_PLUS_EQUAL
<ST_IN_SCRIPTING>"-="                                   T_MINUS_EQUAL
<ST_IN_SCRIPTING>"*="                                   T_MUL_EQUAL
<ST_IN_SCRIPTING>"**"                                   T_POW
<ST_IN_SCRIPTING>"**="                                  T_POW_EQUAL
<ST_IN_SCRIPTING>"/="                                   T_DIV_EQUAL
<ST_IN_SCRIPTING>".="                                   T_CONCAT_EQUAL
<ST_IN_SCRIPTING>"%="                                   T_MOD_EQUAL
<ST_IN_SCRIPTING>"<<="                                  T_SL_EQUAL
<ST_IN_SCRIPTING>">>="                                  T_SR_EQUAL
<ST_IN_SCRIPTING>"&="                                   T_AND_EQUAL
<ST_IN_SCRIPTING>"|="                                   T_OR_EQUAL
<ST_IN_SCRIPTING>"^="                                   T_XOR_EQUAL
<ST_IN_SCRIPTING>"??="                                  T_COALESCE_EQUAL                            /* since 7.4 */
<ST_IN_SCRIPTING>"||"                                   T_BOOLEAN_OR
<ST_IN_SCRIPTING>"&&"                                   T_BOOLEAN_AND
<ST_IN_SCRIPTING>"OR"                                   T_LOGICAL_OR
<ST_IN_SCRIPTING>"AND"                                  T_LOGICAL_AND
<ST_IN_SCRIPTING>"XOR"                                  T_LOGICAL_XOR
<ST_IN_SCRIPTING>"<<"                                   T_SL
<ST_IN_SCRIPTING>">>"                                   T_SR
<ST_IN_SCRIPTING>"|>"                                   T_PIPE                                      /* since 8.5 */
// One token of lookahead cannot tell `A&B $c` from `A &$c`, so the scanner looks further.
<ST_IN_SCRIPTING>"&"{GAP}?("$"|"...")                   { s.keep(1); T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG } /* since 8.1 */
<ST_IN_SCRIPTING>"&"                                    T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG   /* since 8.1 */
<ST_IN_SCRIPTING>"]"|")"                                { s.close_bracket(first) }
<ST_IN_SCRIPTING>"["|"("                                { s.open_bracket(first, TokenKind(first)) }
<ST_IN_SCRIPTING>{TOKENS}                               { TokenKind(first) }
<ST_IN_SCRIPTING>"{"                                    <+ST_IN_SCRIPTING> { s.open_bracket(b'{', TokenKind(first)) }
<ST_DOUBLE_QUOTES,ST_BACKQUOTE,ST_HEREDOC>"${"          <+ST_LOOKING_FOR_VARNAME> { s.open_bracket(b'{', T_DOLLAR_OPEN_CURLY_BRACES) }
<ST_IN_SCRIPTING>"}"                                    <-> { s.forget_doc_comment(); s.close_bracket(first) }
<ST_LOOKING_FOR_VARNAME>{LABEL}[\[}]                    <ST_IN_SCRIPTING> { s.give_back(1); s.word(T_STRING_VARNAME, 0) }
<ST_LOOKING_FOR_VARNAME>{ANY_CHAR}                      <ST_IN_SCRIPTING> { s.rescan() }

// --- Numbers ---------------------------------------------------------------

<ST_IN_SCRIPTING>{BNUM}                                 { s.prefixed_integer(2) }
<ST_IN_SCRIPTING>{ONUM}                                 { s.prefixed_integer(8) }                   /* since 8.1 */
<ST_IN_SCRIPTING>{LNUM}                                 { s.integer() }
<ST_IN_SCRIPTING>{HNUM}                                 { s.prefixed_integer(16) }
// As an offset in a string, only a plain decimal is an integer.
<ST_VAR_OFFSET>[0]|([1-9][0-9]*)                        { s.integer_offset() }
<ST_VAR_OFFSET>{LNUM}|{HNUM}|{BNUM}                     { s.word(T_NUM_STRING, 0) }                 /* until 8.0 */
<ST_VAR_OFFSET>{LNUM}|{HNUM}|{BNUM}|{ONUM}              { s.word(T_NUM_STRING, 0) }                 /* since 8.1 */
<ST_IN_SCRIPTING>{DNUM}|{EXPONENT_DNUM}                 { s.float() }

// --- Magic constants -------------------------------------------------------

<ST_IN_SCRIPTING>"__CLASS__"                            T_CLASS_C
<ST_IN_SCRIPTING>"__TRAIT__"                            T_TRAIT_C
<ST_IN_SCRIPTING>"__FUNCTION__"                         T_FUNC_C
<ST_IN_SCRIPTING>"__PROPERTY__"                         T_PROPERTY_C                                /* since 8.4 */
<ST_IN_SCRIPTING>"__METHOD__"                           T_METHOD_C
<ST_IN_SCRIPTING>"__LINE__"                             T_LINE
<ST_IN_SCRIPTING>"__FILE__"                             T_FILE
<ST_IN_SCRIPTING>"__DIR__"                              T_DIR
<ST_IN_SCRIPTING>"__NAMESPACE__"                        T_NS_C

// --- Outside the tags ------------------------------------------------------

// PHP starts here for the script that it runs or lints, and before 7.4 its command line does the same by itself.
// php-ast starts in INITIAL.
<SHEBANG>"#!"[^\n\r]*{NEWLINE}?                         <INITIAL> { s.shebang() }                   /* until 7.3 */
<SHEBANG>"#!".*{NEWLINE}                                <INITIAL> { s.shebang() }                   /* since 7.4 */
<SHEBANG>{ANY_CHAR}                                     <INITIAL> { s.rescan() }
<INITIAL>"<?="                                          <ST_IN_SCRIPTING> { s.echo_tag() }
<INITIAL>"<?php"([ \t]|{NEWLINE})                       <ST_IN_SCRIPTING> { s.open_tag() }
<INITIAL>"<?php"                                        { s.bare_open_tag() }                       /* since 7.4 */
<INITIAL>"<?"                                           { s.short_open_tag() }
<INITIAL>{ANY_CHAR}                                     { s.inline_html() }

// --- Variables and names ---------------------------------------------------

// In a string, an arrow counts only before a name, and `[` always opens an offset.
<ST_DOUBLE_QUOTES,ST_HEREDOC,ST_BACKQUOTE>"$"{LABEL}"->"{LABEL_START} <+ST_LOOKING_FOR_PROPERTY> { s.give_back(3); s.word(T_VARIABLE, 1) }
<ST_DOUBLE_QUOTES,ST_HEREDOC,ST_BACKQUOTE>"$"{LABEL}"?->"{LABEL_START} <+ST_LOOKING_FOR_PROPERTY> { s.give_back(4); s.word(T_VARIABLE, 1) } /* since 8.0 */
<ST_DOUBLE_QUOTES,ST_HEREDOC,ST_BACKQUOTE>"$"{LABEL}"[" <+ST_VAR_OFFSET> { s.give_back(1); s.word(T_VARIABLE, 1) }
<ST_IN_SCRIPTING,ST_DOUBLE_QUOTES,ST_HEREDOC,ST_BACKQUOTE,ST_VAR_OFFSET>"$"{LABEL} { s.word(T_VARIABLE, 1) }
<ST_VAR_OFFSET>"]"                                      <-> { TokenKind(first) }
// The next two rules match what cannot stand in an offset, so that the parser can name it.
<ST_VAR_OFFSET>{TOKENS}|[\[(){}"`]                      { TokenKind(first) }
<ST_VAR_OFFSET>[ \n\r\t\\'#]                            <-> { s.keep(0); T_ENCAPSED_AND_WHITESPACE }
<ST_IN_SCRIPTING>"namespace"("\\"{LABEL})+              { s.word(T_NAME_RELATIVE, "namespace\\".len()) } /* since 8.0 */
<ST_IN_SCRIPTING>{LABEL}("\\"{LABEL})+                  { s.word(T_NAME_QUALIFIED, 0) }             /* since 8.0 */
<ST_IN_SCRIPTING>"\\"{LABEL}("\\"{LABEL})*              { s.word(T_NAME_FULLY_QUALIFIED, 1) }       /* since 8.0 */
<ST_IN_SCRIPTING>"\\"                                   T_NS_SEPARATOR
<ST_IN_SCRIPTING,ST_VAR_OFFSET>{LABEL}                  { s.word(T_STRING, 0) }

// --- Comments and the closing tag ------------------------------------------

<ST_IN_SCRIPTING>"#"|"//"                               { s.line_comment_with_break() }             /* until 7.4 */
<ST_IN_SCRIPTING>"#"|"//"                               { s.line_comment() }                        /* 8.0 to 8.1 */
<ST_IN_SCRIPTING,ST_LOOKING_FOR_PROPERTY>"#"|"//"       { s.line_comment() }                        /* since 8.2 */
<ST_IN_SCRIPTING>"/*"|"/**"{WHITESPACE}                 { s.block_comment() }                       /* until 8.1 */
<ST_IN_SCRIPTING,ST_LOOKING_FOR_PROPERTY>"/*"|"/**"{WHITESPACE} { s.block_comment() }               /* since 8.2 */
<ST_LOOKING_FOR_PROPERTY>{ANY_CHAR}                     <-> { s.rescan() }
<ST_IN_SCRIPTING>"?>"{NEWLINE}?                         <INITIAL> { s.close_tag() }

// --- Strings ---------------------------------------------------------------

<ST_IN_SCRIPTING>b?[']                                  { s.single_quoted() }
<ST_IN_SCRIPTING>b?["]                                  { s.double_quoted() }
<ST_IN_SCRIPTING>b?"<<<"{TABS_AND_SPACES}({LABEL}|([']{LABEL}['])|(["]{LABEL}["])){NEWLINE} { s.heredoc_start() }
<ST_IN_SCRIPTING>[`]                                    <ST_BACKQUOTE> { TokenKind(first) }
<ST_END_HEREDOC>{ANY_CHAR}                              <ST_IN_SCRIPTING> { s.heredoc_end() }
<ST_DOUBLE_QUOTES,ST_BACKQUOTE,ST_HEREDOC>"{$"          <+ST_IN_SCRIPTING> { s.keep(1); s.open_bracket(b'{', T_CURLY_OPEN) }
<ST_DOUBLE_QUOTES>["]                                   <ST_IN_SCRIPTING> { TokenKind(first) }
<ST_BACKQUOTE>[`]                                       <ST_IN_SCRIPTING> { TokenKind(first) }
<ST_DOUBLE_QUOTES>{ANY_CHAR}                            { s.string_content(b'"') }
<ST_BACKQUOTE>{ANY_CHAR}                                { s.string_content(b'`') }
<ST_HEREDOC>{ANY_CHAR}                                  { s.heredoc_content() }
<ST_NOWDOC>{ANY_CHAR}                                   { s.nowdoc_content() }

// --- Anything else, and the end of the file --------------------------------

<ST_IN_SCRIPTING,ST_VAR_OFFSET>{ANY_CHAR}               { s.unexpected_character(s.trivia(T_ERROR)) }/* until 7.3 */
<ST_IN_SCRIPTING,ST_VAR_OFFSET>{ANY_CHAR}               { s.unexpected_character(s.trivia(T_BAD_CHARACTER)) } /* only 7.4 */
<ST_IN_SCRIPTING,ST_VAR_OFFSET>{ANY_CHAR}               { s.bad_character() }                       /* since 8.0 */
