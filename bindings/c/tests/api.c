// The library as C sees it. Expected kinds, flags, lines and messages are those of php-ast 1.1.3.

#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "phast.h"

#define EXPECT(status, call) expect(PHAST_STATUS_##status, (call), __LINE__)

static void expect(PhastStatus expected, PhastStatus actual, int line) {
    if (expected != actual) {
        fprintf(stderr, "line %d: %s\n", line, phast_status_message(actual));
        abort();
    }
}

static bool is(PhastBytes bytes, const char *text) {
    return bytes.len == strlen(text) && memcmp(bytes.data, text, bytes.len) == 0;
}

static PhastResult *parse(const char *source, PhastOptions options, PhastStatus expected) {
    PhastResult *result;
    expect(expected, phast_parse(source, strlen(source), &options, &result), __LINE__);
    return result;
}

// Follows one child for each digit of the path.
static PhastItem at(const PhastResult *result, const char *path) {
    uint32_t id = PHAST_ROOT;
    for (; *path; path++) {
        EXPECT(OK, phast_child(result, id, (uint32_t)(*path - '0'), &id));
    }
    PhastItem item;
    EXPECT(OK, phast_item(result, id, &item));
    return item;
}

static void walks_nodes_and_scalars(void) {
    PhastResult *result = parse("<?php\n\\f(1, 2.5, 'a');\nfunction g() {\n}", (PhastOptions){0}, PHAST_STATUS_OK);
    PhastItem root = at(result, ""), name = at(result, "00"), string = at(result, "012"), g = at(result, "1");
    assert(root.type == PHAST_TYPE_LIST && root.kind == PHAST_AST_STMT_LIST && root.child_count == 2);
    assert(name.type == PHAST_TYPE_NODE && is(name.kind_name, "AST_NAME") && is(name.key, "expr"));
    assert(name.flags == PHAST_FLAG_NAME_FQ && name.line == 2 && name.span.start == 6 && name.span.end == 8);
    assert(at(result, "010").type == PHAST_TYPE_INT && at(result, "010").int_value == 1);
    assert(at(result, "011").type == PHAST_TYPE_FLOAT && at(result, "011").float_value == 2.5);
    assert(is(string.string_value, "a") && is(string.key, "") && string.span.start == 17);
    assert(g.kind == PHAST_AST_FUNC_DECL && g.line == 3 && g.end_line == 4);
    assert(at(result, "11").type == PHAST_TYPE_NULL && is(at(result, "11").key, "docComment"));
    phast_free(result);
}

static void follows_the_options(void) {
    phast_free(parse("<?php $a |> f(...);", (PhastOptions){.release = "8.4"}, PHAST_STATUS_SYNTAX_ERROR));
    PhastResult *result = parse("<?php exit(1);", (PhastOptions){.ast_version = 110}, PHAST_STATUS_OK);
    assert(at(result, "0").kind == PHAST_AST_EXIT);
    phast_free(result);
    result = parse("<? function f() {}", (PhastOptions){.no_short_tags = true}, PHAST_STATUS_OK);
    assert(at(result, "0").kind == PHAST_AST_ECHO);
    phast_free(result);
    result = parse("<? function f() {}", (PhastOptions){.numbering = "8.2"}, PHAST_STATUS_OK);
    PhastBytes name;
    EXPECT(OK, phast_kind_name("8.2", 67, &name));
    assert(at(result, "0").kind == 67 && is(name, "AST_FUNC_DECL"));
    phast_free(result);
    assert(parse("", (PhastOptions){.release = "5.6"}, PHAST_STATUS_UNKNOWN_RELEASE) == NULL);
    assert(parse("", (PhastOptions){.ast_version = 65}, PHAST_STATUS_UNKNOWN_AST_VERSION) == NULL);
}

static void reads_the_error_and_the_warnings_before_it(void) {
    PhastResult *result = parse("<?php \"\\400\";\n}", (PhastOptions){0}, PHAST_STATUS_SYNTAX_ERROR);
    PhastDiagnostic error, warning;
    EXPECT(OK, phast_error(result, &error));
    assert(is(error.category, "ParseError") && is(error.message, "Unmatched '}'") && error.line == 2);
    EXPECT(OK, phast_warning(result, 0, &warning));
    assert(is(warning.message, "Octal escape sequence overflow \\400 is greater than \\377"));
    EXPECT(OUT_OF_RANGE, phast_warning(result, 1, &warning));
    PhastBytes code;
    EXPECT(OK, phast_error_code(result, &code));
    assert(is(code, "unmatched-bracket"));
    EXPECT(OK, phast_warning_code(result, 0, &code));
    assert(is(code, "octal-escape-overflow"));
    PhastItem item;
    EXPECT(SYNTAX_ERROR, phast_item(result, PHAST_ROOT, &item));
    phast_free(result);
}

static void checks(void) {
    const char *source = "<?php use A;\nbreak;";
    PhastReport *report;
    PhastFinding finding;
    EXPECT(SYNTAX_ERROR, phast_check(source, strlen(source), "a.php", NULL, &report));
    EXPECT(OK, phast_report_finding(report, 0, &finding));
    assert(finding.is_error && is(finding.code, "jump-outside-loop") && finding.diagnostic.line == 2);
    EXPECT(OK, phast_report_finding(report, 1, &finding));
    assert(!finding.is_error && is(finding.diagnostic.category, "Warning"));
    EXPECT(OUT_OF_RANGE, phast_report_finding(report, 2, &finding));
    phast_report_free(report);
    EXPECT(NULL_ARGUMENT, phast_check(NULL, 0, NULL, NULL, &report));
    assert(report == NULL);
}

static void dumps(void) {
    PhastResult *result = parse("<?php echo 1;", (PhastOptions){0}, PHAST_STATUS_OK);
    PhastBuffer text;
    EXPECT(OK, phast_dump(result, "text", &text));
    assert(strcmp(text.data, "AST_STMT_LIST\n    0: AST_ECHO\n        expr: 1") == 0);
    phast_buffer_free(&text);
    phast_buffer_free(&text);
    EXPECT(OK, phast_constants(NULL, &text));
    assert(strstr(text.data, "\nast\\AST_CALL=516\n") != NULL);
    phast_buffer_free(&text);
    phast_free(result);
}

static void refuses_bad_arguments(void) {
    PhastResult *result = parse("<?php 1;", (PhastOptions){0}, PHAST_STATUS_OK), *other = result;
    PhastItem item;
    PhastBuffer text;
    PhastBytes name;
    PhastDiagnostic error;
    uint32_t id;
    EXPECT(NULL_ARGUMENT, phast_parse(NULL, 0, NULL, &other));
    assert(other == NULL);
    EXPECT(NULL_ARGUMENT, phast_parse("", 0, NULL, NULL));
    EXPECT(NULL_ARGUMENT, phast_item(NULL, PHAST_ROOT, &item));
    EXPECT(NULL_ARGUMENT, phast_item(result, PHAST_ROOT, NULL));
    EXPECT(NULL_ARGUMENT, phast_child_named(result, PHAST_ROOT, NULL, &id));
    EXPECT(NULL_ARGUMENT, phast_dump(result, NULL, &text));
    EXPECT(NULL_ARGUMENT, phast_error(NULL, &error));
    EXPECT(OUT_OF_RANGE, phast_parse("", SIZE_MAX, NULL, &other));
    EXPECT(OUT_OF_RANGE, phast_item(result, 2, &item));
    EXPECT(OUT_OF_RANGE, phast_child(result, PHAST_ROOT, UINT32_MAX, &id));
    EXPECT(OUT_OF_RANGE, phast_child(result, 1, 0, &id));
    EXPECT(OUT_OF_RANGE, phast_child_named(result, PHAST_ROOT, "expr", &id));
    EXPECT(OUT_OF_RANGE, phast_dump(result, "xml", &text));
    EXPECT(OUT_OF_RANGE, phast_error(result, &error));
    EXPECT(OUT_OF_RANGE, phast_kind_name(NULL, 9999, &name));
    assert(strcmp(phast_status_message(99), "unknown status") == 0);
    phast_free(NULL);
    phast_buffer_free(NULL);
    phast_free(result);
}

static void takes_a_chain_of_100000(void) {
    enum { START = 7, LINKS = 100000 };
    static char source[START + 2 * LINKS + 2] = "<?php a";
    for (size_t link = 0; link < LINKS; link++) {
        memcpy(source + START + 2 * link, ".a", 2);
    }
    source[START + 2 * LINKS] = ';';
    PhastResult *result = parse(source, (PhastOptions){0}, PHAST_STATUS_OK);
    assert(at(result, "000").flags == PHAST_FLAG_BINARY_CONCAT);
    PhastBuffer text;
    EXPECT(TOO_DEEP, phast_dump(result, "text", &text));
    EXPECT(OK, phast_dump(result, "json", &text));
    phast_buffer_free(&text);
    phast_free(result);
}

int main(void) {
    walks_nodes_and_scalars();
    follows_the_options();
    reads_the_error_and_the_warnings_before_it();
    checks();
    dumps();
    refuses_bad_arguments();
    takes_a_chain_of_100000();
    return 0;
}
