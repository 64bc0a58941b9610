// Lists the functions that a PHP file calls by name: calls FILE

#include <stdio.h>
#include <stdlib.h>

#include "phast.h"

// Gives null if the file cannot be read.
static char *read_file(const char *path, size_t *len) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    char *bytes = NULL;
    size_t room = 0;
    for (*len = 0; *len == room; *len += fread(bytes + *len, 1, room - *len, file)) {
        room = 2 * room + 4096;
        char *larger = realloc(bytes, room);
        if (larger == NULL) {
            break;
        }
        bytes = larger;
    }
    if (!feof(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static bool read_child(const PhastResult *result, uint32_t *id, const char *name, PhastItem *child) {
    return phast_child_named(result, *id, name, id) == PHAST_STATUS_OK &&
           phast_item(result, *id, child) == PHAST_STATUS_OK;
}

static void print_if_named(const PhastResult *result, uint32_t call) {
    uint32_t id = call;
    PhastItem callee, name;
    if (read_child(result, &id, "expr", &callee) && callee.kind == PHAST_AST_NAME &&
        read_child(result, &id, "name", &name)) {
        printf("line %u, bytes %u-%u: %.*s\n", callee.line, callee.span.start, callee.span.end,
               (int)name.string_value.len, name.string_value.data);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: calls FILE\n", stderr);
        return 2;
    }
    size_t len = 0;
    char *source = read_file(argv[1], &len);
    if (source == NULL) {
        perror(argv[1]);
        return 2;
    }
    PhastResult *result;
    PhastStatus status = phast_parse(source, len, NULL, &result);
    free(source);

    PhastDiagnostic error;
    if (status == PHAST_STATUS_OK) {
        PhastItem item;
        for (uint32_t id = PHAST_ROOT; phast_item(result, id, &item) == PHAST_STATUS_OK; id++) {
            if (item.kind == PHAST_AST_CALL) {
                print_if_named(result, id);
            }
        }
    } else if (phast_error(result, &error) == PHAST_STATUS_OK) {
        fprintf(stderr, "%s:%u: %.*s\n", argv[1], error.line, (int)error.message.len, error.message.data);
    } else {
        fprintf(stderr, "%s: %s\n", argv[1], phast_status_message(status));
    }
    phast_free(result);
    return status == PHAST_STATUS_OK ? 0 : 1;
}
