#include "ask.h"

#include "base/memory.h"

#include <errno.h>
#include <pthread.h>

char *bs_js_ask(const char *name, const char *json);
char *bs_js_ask_main(const char *name, const char *json);

// The port may have no _Thread_local variable. Given one, Debian's linker misplaces all such data in the
// program with one thread, setjmp's too, and writing to it spoils the constants.
static pthread_key_t complaint_key;

__attribute__((constructor)) static void make_complaint_key(void) {
    pthread_key_create(&complaint_key, free);
}

static void complain(const char *text) {
    free(pthread_getspecific(complaint_key));
    pthread_setspecific(complaint_key, bs_format("%s", text));
}

json_t *bs_js(js_thread thread, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *packed = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    if (!packed) {
        complain("the text is not UTF-8");
        errno = EILSEQ;
        return NULL;
    }
    char *question = json_dumps(packed, JSON_COMPACT);
    char *text = thread == MAIN_THREAD ? bs_js_ask_main(name, question) : bs_js_ask(name, question);
    json_t *answer = json_loads(text, JSON_ALLOW_NUL, NULL), *result = json_object_get(answer, "result");
    int error = answer ? (int)json_integer_value(json_object_get(answer, "errno")) : EILSEQ;
    const char *message = json_string_value(json_object_get(answer, "message"));
    if (error)
        complain(message ? message : strerror(error));
    result = error ? NULL : result ? json_incref(result) : json_null();
    json_decref(answer);
    json_decref(packed);
    free(question);
    free(text);
    if (error)
        errno = error;
    return result;
}

const char *bs_js_complaint(void) {
    const char *complaint = pthread_getspecific(complaint_key);
    return complaint ? complaint : "";
}

bool bs_js_succeeded(json_t *result) {
    bool good = result && !json_is_false(result);
    json_decref(result);
    return good;
}

double bs_js_number(json_t *result) {
    double number = json_is_number(result) ? json_number_value(result) : -1;
    json_decref(result);
    return number;
}

char *bs_js_text(json_t *result) {
    char *text = json_is_string(result) ? bs_format("%s", json_string_value(result)) : NULL;
    json_decref(result);
    return text;
}

json_t *bs_js_bytes(const void *data, size_t size) {
    return json_pack("{sI sI}", "address", (json_int_t)(uintptr_t)data, "size", (json_int_t)size);
}
