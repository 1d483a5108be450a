#include "art/document.h"

#include "art/xml.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"

#include <math.h>

enum { FARTHEST_PIXEL = 1 << 28 }; // so that a few may be added in an int

// Passes over byte-order marks, and the zeros of UTF-16.
static int first_character(const bs_buffer *file) {
    for (size_t i = 0; i < file->size; i++)
        if (!strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", file->data[i]))
            return file->data[i];
    return 0;
}

bool bs_is_document(const bs_buffer *file) {
    return first_character(file) == '{' || first_character(file) == '<';
}

bool bs_refuse(const bs_document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = bs_vformat(format, arguments);
    va_end(arguments);
    char *printable = bs_printable(message);
    bs_report(document->diagnostics, BS_BAD_INPUT, "%s: %s", document->path, printable);
    free(printable);
    free(message);
    return false;
}

static bool parse_json(bs_buffer *file, bs_document *document) {
    if (!bs_tidy_text(document->path, file, document->diagnostics))
        return false;
    json_error_t error;
    document->root = json_loadb((const char *)file->data, file->size, 0, &error);
    return document->root ||
           bs_refuse(document, "line %d: the JSON is cut off or damaged (%s). Save it again.", error.line,
                     error.text);
}

bool bs_parse_document(const char *path, bs_buffer *file, bs_document *document,
                       bs_diagnostics *diagnostics) {
    *document = (bs_document){.path = bs_format("%s", path), .diagnostics = diagnostics};
    if (file->size > BS_MAX_DOCUMENT_BYTES)
        return bs_refuse(document, "larger than the limit of %d MB. Split it.", BS_MAX_DOCUMENT_BYTES >> 20);
    if (!bs_is_document(file))
        return bs_refuse(document, "is neither XML nor JSON. Save it again.");
    return first_character(file) == '{' ? parse_json(file, document) : bs_xml_as_json(file, document);
}

void bs_document_free(bs_document *document) {
    json_decref(document->root);
    free(document->path);
    *document = (bs_document){0};
}

char *bs_linked_path(const bs_document *from, const char *name) {
    char *folder = bs_folder_of(from->path);
    char *path = bs_resolve_name(folder, name);
    // A file called "-" is not standard input.
    char *spelled = bs_format("%s%s", path && bs_is_standard_stream(path) ? "./" : "", path ? path : "");
    free(path);
    free(folder);
    return spelled;
}

static bool read_linked(const bs_document *from, const char *what, const char *path, size_t limit,
                        bs_buffer *file) {
    bs_diagnostics reading = {.files = from->diagnostics->files};
    bool read =
        bs_read_file(path, limit, file, &reading) ||
        bs_refuse(from, "needs the %s %s Put it there, or mend the link in the editor.", what, reading.error);
    bs_diagnostics_free(&reading);
    return read;
}

bool bs_read_linked_document(const bs_document *from, const char *what, const char *name,
                             bs_document *linked) {
    char *path = bs_linked_path(from, name);
    bs_buffer file = {0};
    *linked = (bs_document){0};
    bool read = read_linked(from, what, path, BS_MAX_DOCUMENT_BYTES, &file) &&
                bs_parse_document(path, &file, linked, from->diagnostics);
    bs_buffer_free(&file);
    free(path);
    return read;
}

bool bs_read_linked_picture(const bs_document *from, const char *name, bs_picture *picture) {
    char *path = bs_linked_path(from, name);
    bs_buffer file = {0};
    *picture = (bs_picture){0};
    bool read = read_linked(from, "picture", path, BS_MAX_PICTURE_BYTES, &file) &&
                bs_decode_picture(path, file.data, file.size, picture, from->diagnostics);
    bs_buffer_free(&file);
    free(path);
    return read;
}

static void refuse_value(const bs_document *document, const json_t *object, const char *key,
                         const char *wanted) {
    char *value = json_dumps(json_object_get(object, key), JSON_ENCODE_ANY | JSON_COMPACT);
    bs_refuse(document, "\"%s\" is %.40s, and should be %s. Save the file again from its editor.", key,
              value ? value : "?", wanted);
    free(value);
}

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value) || (json_is_string(value) && !json_string_length(value));
}

double bs_get_real(const bs_document *document, const json_t *object, const char *key, double absent) {
    const json_t *value = json_object_get(object, key);
    if (is_absent(value))
        return absent;
    if (json_is_number(value))
        return json_number_value(value);
    const char *text = bs_get_text(object, key);
    char *end;
    double number = strtod(text, &end);
    if (end != text && !end[strspn(end, " ")] && isfinite(number))
        return number;
    refuse_value(document, object, key, "a number");
    return absent;
}

int bs_get_int(const bs_document *document, const json_t *object, const char *key, int least, int most,
               int absent) {
    if (is_absent(json_object_get(object, key)))
        return absent;
    double number = bs_get_real(document, object, key, absent);
    if (number >= least && number <= most && number == floor(number))
        return (int)number;
    char *wanted = bs_format("a whole number from %d to the limit of %d", least, most);
    refuse_value(document, object, key, wanted);
    free(wanted);
    return absent;
}

bool bs_get_flag(const bs_document *document, const json_t *object, const char *key, bool absent) {
    const json_t *value = json_object_get(object, key);
    const char *text = bs_get_text(object, key);
    if (json_is_true(value) || bs_equal_ignoring_case(text, "true") || bs_equal_ignoring_case(text, "y"))
        return true;
    if (json_is_false(value) || bs_equal_ignoring_case(text, "false") || bs_equal_ignoring_case(text, "n"))
        return false;
    return bs_get_int(document, object, key, 0, 1, absent);
}

uint32_t bs_get_colour(const bs_document *document, const json_t *object, const char *key, uint32_t absent) {
    if (is_absent(json_object_get(object, key)))
        return absent;
    const char *digits = bs_get_text(object, key);
    digits += *digits == '#';
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[length] && (length == 6 || length == 8))
        return (uint32_t)strtoull(digits, NULL, 16) | (length == 6 ? BS_OPAQUE : 0);
    refuse_value(document, object, key, "a colour such as #ff8800");
    return absent;
}

int bs_whole_pixels(const bs_document *document, double pixels) {
    if (fabs(pixels) <= FARTHEST_PIXEL)
        return (int)floor(pixels + 0.5);
    bs_refuse(document, "has a position or a size of %g pixels, over the limit of %d. Remove it.", pixels,
              FARTHEST_PIXEL);
    return 0;
}

int bs_get_pixels(const bs_document *document, const json_t *object, const char *key) {
    return bs_whole_pixels(document, bs_get_real(document, object, key, 0));
}

const char *bs_get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
