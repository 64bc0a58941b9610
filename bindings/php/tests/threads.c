// Runs a script as many requests on several threads at once, as FrankenPHP does: threads SCRIPT

#include <pthread.h>
#include <sapi/embed/php_embed.h>

enum { THREADS = 8, REQUESTS = 50 };

static void *serve(void *script) {
    ts_resource(0);
    for (int count = 0; count < REQUESTS && php_request_startup() == SUCCESS; count++) {
        zend_file_handle file;
        zend_stream_init_filename(&file, script);
        php_execute_script(&file);
        zend_destroy_file_handle(&file);
        php_request_shutdown(NULL);
    }
    ts_free_thread();
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 2 || php_embed_init(0, NULL) != SUCCESS) return 1;
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) pthread_create(&threads[index], NULL, serve, argv[1]);
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], NULL);
    php_embed_shutdown();
    return 0;
}
