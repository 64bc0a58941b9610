// phast: PHP's own parser, as a C library. The manual is docs/c.md.
//
// Every pointer must be null or valid for its type, and a `const char *` without a length is a C string.
// A null is answered with PHAST_STATUS_NULL_ARGUMENT, unless the function says that it may be null.
//
// Generated: PHAST_UPDATE=1 cargo test -p phast-c

#ifndef PHAST_H
#define PHAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// php-ast's kinds and flags, with their numbers on PHP 8.5.
enum {
    PHAST_AST_ARG_LIST = 128,
    PHAST_AST_LIST = 255,
    PHAST_AST_ARRAY = 129,
    PHAST_AST_ENCAPS_LIST = 130,
    PHAST_AST_EXPR_LIST = 131,
    PHAST_AST_STMT_LIST = 132,
    PHAST_AST_IF = 133,
    PHAST_AST_SWITCH_LIST = 134,
    PHAST_AST_CATCH_LIST = 135,
    PHAST_AST_PARAM_LIST = 136,
    PHAST_AST_CLOSURE_USES = 137,
    PHAST_AST_PROP_DECL = 138,
    PHAST_AST_CONST_DECL = 139,
    PHAST_AST_CLASS_CONST_DECL = 140,
    PHAST_AST_NAME_LIST = 141,
    PHAST_AST_TRAIT_ADAPTATIONS = 142,
    PHAST_AST_USE = 143,
    PHAST_AST_TYPE_UNION = 144,
    PHAST_AST_TYPE_INTERSECTION = 145,
    PHAST_AST_ATTRIBUTE_LIST = 146,
    PHAST_AST_ATTRIBUTE_GROUP = 147,
    PHAST_AST_MATCH_ARM_LIST = 148,
    PHAST_AST_NAME = 2048,
    PHAST_AST_CLOSURE_VAR = 2049,
    PHAST_AST_NULLABLE_TYPE = 2050,
    PHAST_AST_FUNC_DECL = 68,
    PHAST_AST_CLOSURE = 69,
    PHAST_AST_METHOD = 70,
    PHAST_AST_ARROW_FUNC = 72,
    PHAST_AST_CLASS = 71,
    PHAST_AST_PROPERTY_HOOK = 73,
    PHAST_AST_MAGIC_CONST = 0,
    PHAST_AST_TYPE = 1,
    PHAST_AST_CALLABLE_CONVERT = 3,
    PHAST_AST_PLACEHOLDER_ARG = 4,
    PHAST_AST_VAR = 256,
    PHAST_AST_CONST = 257,
    PHAST_AST_UNPACK = 258,
    PHAST_AST_CAST = 261,
    PHAST_AST_EMPTY = 263,
    PHAST_AST_ISSET = 264,
    PHAST_AST_SHELL_EXEC = 266,
    PHAST_AST_CLONE = 508,
    PHAST_AST_EXIT = 509,
    PHAST_AST_PRINT = 267,
    PHAST_AST_INCLUDE_OR_EVAL = 268,
    PHAST_AST_UNARY_OP = 269,
    PHAST_AST_PRE_INC = 270,
    PHAST_AST_PRE_DEC = 271,
    PHAST_AST_POST_INC = 272,
    PHAST_AST_POST_DEC = 273,
    PHAST_AST_YIELD_FROM = 274,
    PHAST_AST_GLOBAL = 276,
    PHAST_AST_UNSET = 277,
    PHAST_AST_RETURN = 278,
    PHAST_AST_LABEL = 279,
    PHAST_AST_REF = 280,
    PHAST_AST_HALT_COMPILER = 281,
    PHAST_AST_ECHO = 282,
    PHAST_AST_THROW = 283,
    PHAST_AST_GOTO = 284,
    PHAST_AST_BREAK = 285,
    PHAST_AST_CONTINUE = 286,
    PHAST_AST_CLASS_NAME = 275,
    PHAST_AST_PROPERTY_HOOK_SHORT_BODY = 287,
    PHAST_AST_CLASS_CONST_GROUP = 776,
    PHAST_AST_DIM = 512,
    PHAST_AST_PROP = 513,
    PHAST_AST_NULLSAFE_PROP = 514,
    PHAST_AST_STATIC_PROP = 515,
    PHAST_AST_CALL = 516,
    PHAST_AST_CLASS_CONST = 517,
    PHAST_AST_ASSIGN = 518,
    PHAST_AST_ASSIGN_REF = 519,
    PHAST_AST_ASSIGN_OP = 520,
    PHAST_AST_BINARY_OP = 521,
    PHAST_AST_ARRAY_ELEM = 526,
    PHAST_AST_NEW = 527,
    PHAST_AST_INSTANCEOF = 528,
    PHAST_AST_YIELD = 529,
    PHAST_AST_STATIC = 532,
    PHAST_AST_WHILE = 533,
    PHAST_AST_DO_WHILE = 534,
    PHAST_AST_IF_ELEM = 535,
    PHAST_AST_SWITCH = 536,
    PHAST_AST_SWITCH_CASE = 537,
    PHAST_AST_DECLARE = 538,
    PHAST_AST_PROP_ELEM = 1027,
    PHAST_AST_PROP_GROUP = 774,
    PHAST_AST_CONST_ELEM = 775,
    PHAST_AST_USE_TRAIT = 539,
    PHAST_AST_TRAIT_PRECEDENCE = 540,
    PHAST_AST_METHOD_REFERENCE = 541,
    PHAST_AST_NAMESPACE = 542,
    PHAST_AST_USE_ELEM = 543,
    PHAST_AST_TRAIT_ALIAS = 544,
    PHAST_AST_GROUP_USE = 545,
    PHAST_AST_ATTRIBUTE = 546,
    PHAST_AST_MATCH = 547,
    PHAST_AST_MATCH_ARM = 548,
    PHAST_AST_NAMED_ARG = 549,
    PHAST_AST_METHOD_CALL = 768,
    PHAST_AST_NULLSAFE_METHOD_CALL = 769,
    PHAST_AST_STATIC_CALL = 770,
    PHAST_AST_CONDITIONAL = 771,
    PHAST_AST_TRY = 772,
    PHAST_AST_CATCH = 773,
    PHAST_AST_FOR = 1024,
    PHAST_AST_FOREACH = 1025,
    PHAST_AST_ENUM_CASE = 1026,
    PHAST_AST_PARAM = 1536,
    PHAST_FLAG_ARRAY_ELEM_REF = 1,
    PHAST_FLAG_ARRAY_SYNTAX_LIST = 1,
    PHAST_FLAG_ARRAY_SYNTAX_LONG = 2,
    PHAST_FLAG_ARRAY_SYNTAX_SHORT = 3,
    PHAST_FLAG_BINARY_ADD = 1,
    PHAST_FLAG_BINARY_BITWISE_AND = 10,
    PHAST_FLAG_BINARY_BITWISE_OR = 9,
    PHAST_FLAG_BINARY_BITWISE_XOR = 11,
    PHAST_FLAG_BINARY_BOOL_AND = 259,
    PHAST_FLAG_BINARY_BOOL_OR = 258,
    PHAST_FLAG_BINARY_BOOL_XOR = 15,
    PHAST_FLAG_BINARY_COALESCE = 260,
    PHAST_FLAG_BINARY_CONCAT = 8,
    PHAST_FLAG_BINARY_DIV = 4,
    PHAST_FLAG_BINARY_IS_EQUAL = 18,
    PHAST_FLAG_BINARY_IS_GREATER = 256,
    PHAST_FLAG_BINARY_IS_GREATER_OR_EQUAL = 257,
    PHAST_FLAG_BINARY_IS_IDENTICAL = 16,
    PHAST_FLAG_BINARY_IS_NOT_EQUAL = 19,
    PHAST_FLAG_BINARY_IS_NOT_IDENTICAL = 17,
    PHAST_FLAG_BINARY_IS_SMALLER = 20,
    PHAST_FLAG_BINARY_IS_SMALLER_OR_EQUAL = 21,
    PHAST_FLAG_BINARY_MOD = 5,
    PHAST_FLAG_BINARY_MUL = 3,
    PHAST_FLAG_BINARY_PIPE = 261,
    PHAST_FLAG_BINARY_POW = 12,
    PHAST_FLAG_BINARY_SHIFT_LEFT = 6,
    PHAST_FLAG_BINARY_SHIFT_RIGHT = 7,
    PHAST_FLAG_BINARY_SPACESHIP = 170,
    PHAST_FLAG_BINARY_SUB = 2,
    PHAST_FLAG_CLASS_ABSTRACT = 64,
    PHAST_FLAG_CLASS_ANONYMOUS = 4,
    PHAST_FLAG_CLASS_ENUM = 268435456,
    PHAST_FLAG_CLASS_FINAL = 32,
    PHAST_FLAG_CLASS_INTERFACE = 1,
    PHAST_FLAG_CLASS_READONLY = 65536,
    PHAST_FLAG_CLASS_TRAIT = 2,
    PHAST_FLAG_CLOSURE_USE_REF = 1,
    PHAST_FLAG_DIM_ALTERNATIVE_SYNTAX = 2,
    PHAST_FLAG_ENCAPS_VAR_DOLLAR_CURLY = 1,
    PHAST_FLAG_ENCAPS_VAR_DOLLAR_CURLY_VAR_VAR = 2,
    PHAST_FLAG_EXEC_EVAL = 1,
    PHAST_FLAG_EXEC_INCLUDE = 2,
    PHAST_FLAG_EXEC_INCLUDE_ONCE = 4,
    PHAST_FLAG_EXEC_REQUIRE = 8,
    PHAST_FLAG_EXEC_REQUIRE_ONCE = 16,
    PHAST_FLAG_FUNC_GENERATOR = 16777216,
    PHAST_FLAG_FUNC_RETURNS_REF = 4096,
    PHAST_FLAG_MAGIC_CLASS = 349,
    PHAST_FLAG_MAGIC_DIR = 348,
    PHAST_FLAG_MAGIC_FILE = 347,
    PHAST_FLAG_MAGIC_FUNCTION = 352,
    PHAST_FLAG_MAGIC_LINE = 346,
    PHAST_FLAG_MAGIC_METHOD = 351,
    PHAST_FLAG_MAGIC_NAMESPACE = 354,
    PHAST_FLAG_MAGIC_TRAIT = 350,
    PHAST_FLAG_MODIFIER_ABSTRACT = 64,
    PHAST_FLAG_MODIFIER_FINAL = 32,
    PHAST_FLAG_MODIFIER_PRIVATE = 4,
    PHAST_FLAG_MODIFIER_PRIVATE_SET = 4096,
    PHAST_FLAG_MODIFIER_PROTECTED = 2,
    PHAST_FLAG_MODIFIER_PROTECTED_SET = 2048,
    PHAST_FLAG_MODIFIER_PUBLIC = 1,
    PHAST_FLAG_MODIFIER_PUBLIC_SET = 1024,
    PHAST_FLAG_MODIFIER_READONLY = 128,
    PHAST_FLAG_MODIFIER_STATIC = 16,
    PHAST_FLAG_NAME_FQ = 0,
    PHAST_FLAG_NAME_NOT_FQ = 1,
    PHAST_FLAG_NAME_RELATIVE = 2,
    PHAST_FLAG_PARAM_MODIFIER_PRIVATE = 4,
    PHAST_FLAG_PARAM_MODIFIER_PROTECTED = 2,
    PHAST_FLAG_PARAM_MODIFIER_PUBLIC = 1,
    PHAST_FLAG_PARAM_REF = 8,
    PHAST_FLAG_PARAM_VARIADIC = 16,
    PHAST_FLAG_PARENTHESIZED_CONDITIONAL = 1,
    PHAST_FLAG_PLACEHOLDER_VARIADIC = 1,
    PHAST_FLAG_RETURNS_REF = 4096,
    PHAST_FLAG_TYPE_ARRAY = 7,
    PHAST_FLAG_TYPE_BOOL = 18,
    PHAST_FLAG_TYPE_CALLABLE = 12,
    PHAST_FLAG_TYPE_DOUBLE = 5,
    PHAST_FLAG_TYPE_FALSE = 2,
    PHAST_FLAG_TYPE_ITERABLE = 13,
    PHAST_FLAG_TYPE_LONG = 4,
    PHAST_FLAG_TYPE_MIXED = 16,
    PHAST_FLAG_TYPE_NEVER = 17,
    PHAST_FLAG_TYPE_NULL = 1,
    PHAST_FLAG_TYPE_OBJECT = 8,
    PHAST_FLAG_TYPE_STATIC = 15,
    PHAST_FLAG_TYPE_STRING = 6,
    PHAST_FLAG_TYPE_TRUE = 3,
    PHAST_FLAG_TYPE_VOID = 14,
    PHAST_FLAG_UNARY_BITWISE_NOT = 13,
    PHAST_FLAG_UNARY_BOOL_NOT = 14,
    PHAST_FLAG_UNARY_MINUS = 262,
    PHAST_FLAG_UNARY_PLUS = 261,
    PHAST_FLAG_UNARY_SILENCE = 260,
    PHAST_FLAG_USE_CONST = 4,
    PHAST_FLAG_USE_FUNCTION = 2,
    PHAST_FLAG_USE_NORMAL = 1,
};

// The id of the root of every tree.
#define PHAST_ROOT 0

// How a call went.
typedef enum PhastStatus {
    // It did what was asked.
    PHAST_STATUS_OK = 0,
    // The source has a syntax error, so there is no tree. `phast_error` has the error.
    PHAST_STATUS_SYNTAX_ERROR = 1,
    // A pointer was null.
    PHAST_STATUS_NULL_ARGUMENT = 2,
    // There is no such id, index, name, format or error.
    PHAST_STATUS_OUT_OF_RANGE = 3,
    // `release` or `numbering` names no release that phast knows.
    PHAST_STATUS_UNKNOWN_RELEASE = 4,
    // php-ast has no such AST version.
    PHAST_STATUS_UNKNOWN_AST_VERSION = 5,
    // The tree is over the depth limit of the indented formats.
    PHAST_STATUS_TOO_DEEP = 6,
    // A fault in phast itself.
    PHAST_STATUS_INTERNAL_ERROR = 7,
} PhastStatus;

// What an item of a tree is.
typedef enum PhastType {
    // A child that is left out.
    PHAST_TYPE_NULL = 0,
    // A node with named children.
    PHAST_TYPE_NODE = 1,
    // A node with numbered children.
    PHAST_TYPE_LIST = 2,
    // An integer.
    PHAST_TYPE_INT = 3,
    // A float.
    PHAST_TYPE_FLOAT = 4,
    // A name or a string.
    PHAST_TYPE_STRING = 5,
} PhastType;

// What `phast_check` has found. Several threads may read one at once.
typedef struct PhastReport PhastReport;

// A tree or a syntax error, with the warnings. Several threads may read one at once.
typedef struct PhastResult PhastResult;

// How to parse. All zeroes give the defaults.
typedef struct PhastOptions {
    // The release whose syntax is read, such as "8.2". Null is phast's default.
    const char *release;
    // The release whose numbers kinds and flags get. Null gives those of this header's constants.
    const char *numbering;
    // php-ast's AST version. 0 is 120, or 130 for PHP 8.6.
    uint32_t ast_version;
    // As PHP's `short_open_tag=0`: `<?` does not open code.
    bool no_short_tags;
    // PHP's `precision`, for a float that is folded into a string. 0 is 14, and -1 as many digits as it takes.
    int16_t precision;
} PhastOptions;

// Bytes that phast owns. They may hold NUL, and do not end with one. `data` is never null.
typedef struct PhastBytes {
    // The first byte.
    const char *data;
    // How many there are.
    size_t len;
} PhastBytes;

// A range of bytes in the source.
typedef struct PhastSpan {
    // The offset of the first byte.
    uint32_t start;
    // The offset just past the last byte.
    uint32_t end;
} PhastSpan;

// A syntax error, a warning or a deprecation.
typedef struct PhastDiagnostic {
    // "ParseError", "CompileError", "Warning", "Deprecated" or "Notice".
    struct PhastBytes category;
    // PHP's message.
    struct PhastBytes message;
    // PHP's line.
    uint32_t line;
    // The bytes that it is about.
    struct PhastSpan span;
} PhastDiagnostic;

// An error or a warning of a report.
typedef struct PhastFinding {
    // PHP's class or level, its message and its place.
    struct PhastDiagnostic diagnostic;
    // Such as "duplicate-method".
    struct PhastBytes code;
    // Whether PHP refuses the file for it.
    bool is_error;
} PhastFinding;

// A node, a scalar or null. The fields that do not apply are zero or empty.
typedef struct PhastItem {
    // What it is.
    enum PhastType type;
    // A node's kind, such as `PHAST_AST_CALL`.
    uint32_t kind;
    // A node's flags, such as `PHAST_FLAG_NAME_FQ`.
    uint32_t flags;
    // php-ast's `lineno` of a node.
    uint32_t line;
    // php-ast's `endLineno` of a declaration.
    uint32_t end_line;
    // How many children a node has.
    uint32_t child_count;
    // Where it stands in the source.
    struct PhastSpan span;
    // Its name in its parent, such as "expr". It is empty in a list.
    struct PhastBytes key;
    // The name of a node's kind, such as "AST_CALL".
    struct PhastBytes kind_name;
    // The value of a string.
    struct PhastBytes string_value;
    // The value of an integer.
    int64_t int_value;
    // The value of a float.
    double float_value;
} PhastItem;

// Bytes that the caller owns, and frees with `phast_buffer_free`. A NUL follows them.
typedef struct PhastBuffer {
    // The first byte.
    char *data;
    // How many there are, without the NUL.
    size_t len;
} PhastBuffer;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Parses `len` bytes, and keeps a copy of them. `options` may be null.
//
// With `PHAST_STATUS_OK` and with `PHAST_STATUS_SYNTAX_ERROR`, `*result` is a handle to free with `phast_free`.
// With any other status it is null.
enum PhastStatus phast_parse(const char *source,
                             size_t len,
                             const struct PhastOptions *options,
                             struct PhastResult **result);

// Frees a result, and all `PhastBytes` that came from it. Null is ignored.
void phast_free(struct PhastResult *result);

// Reads the syntax error. It gives `PHAST_STATUS_OUT_OF_RANGE` if there is none.
enum PhastStatus phast_error(const struct PhastResult *result, struct PhastDiagnostic *error);

// Reads a warning or a deprecation, counting from 0. It gives `PHAST_STATUS_OUT_OF_RANGE` after the last.
enum PhastStatus phast_warning(const struct PhastResult *result,
                               size_t index,
                               struct PhastDiagnostic *warning);

// Gives the code of the syntax error, such as "unexpected-token". It is never freed.
enum PhastStatus phast_error_code(const struct PhastResult *result, struct PhastBytes *code);

// Gives the code of a warning, counting from 0. It is never freed.
enum PhastStatus phast_warning_code(const struct PhastResult *result, size_t index, struct PhastBytes *code);

// Checks `len` bytes as `php -l` does. Some messages quote `path`. It and `options` may be null.
//
// With `PHAST_STATUS_OK` and with `PHAST_STATUS_SYNTAX_ERROR`, which here stands for any error, `*report` is a
// handle to free with `phast_report_free`. With any other status it is null.
enum PhastStatus phast_check(const char *source,
                             size_t len,
                             const char *path,
                             const struct PhastOptions *options,
                             struct PhastReport **report);

// Frees a report, and all `PhastBytes` that came from it. Null is ignored.
void phast_report_free(struct PhastReport *report);

// Reads the errors of a report and then its warnings, counting from 0. The first error is that of `php -l`. It
// gives `PHAST_STATUS_OUT_OF_RANGE` after the last.
enum PhastStatus phast_report_finding(const struct PhastReport *report,
                                      size_t index,
                                      struct PhastFinding *finding);

// Reads an item. Ids run from `PHAST_ROOT` without gaps, so a loop over them visits the whole tree.
enum PhastStatus phast_item(const struct PhastResult *result, uint32_t id, struct PhastItem *item);

// Gives the id of a node's child, counting from 0 in php-ast's order.
enum PhastStatus phast_child(const struct PhastResult *result, uint32_t id, uint32_t index, uint32_t *child);

// Gives the id of the child with this name, such as "expr".
enum PhastStatus phast_child_named(const struct PhastResult *result,
                                   uint32_t id,
                                   const char *name,
                                   uint32_t *child);

// Writes the tree as "text", "text-with-lines", "json", "var-dump" or "serialize".
enum PhastStatus phast_dump(const struct PhastResult *result, const char *format, struct PhastBuffer *dump);

// Writes php-ast's constants, one a line, as in `ast\AST_CALL=516`. `numbering` is as in `PhastOptions`.
enum PhastStatus phast_constants(const char *numbering, struct PhastBuffer *lines);

// Writes a JSON object. It has `kinds` as from `ast\get_metadata()`, the AST `versions`, those of them that are
// `deprecated`, and php-ast's `summary` of them. `numbering` is as in `PhastOptions`.
enum PhastStatus phast_metadata(const char *numbering,
                                struct PhastBuffer *json);

// Gives the name of a kind. `numbering` is as in `PhastOptions`. The name is never freed.
enum PhastStatus phast_kind_name(const char *numbering, uint32_t kind, struct PhastBytes *name);

// Frees a buffer's bytes, and sets it to zeroes. Null, and a buffer of zeroes, are ignored.
void phast_buffer_free(struct PhastBuffer *buffer);

// Describes a status, as a C string that is never freed.
const char *phast_status_message(uint32_t status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PHAST_H */
