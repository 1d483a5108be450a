#include "web.h"

#include "ask.h"
#include "cli/cli.h"
#include "project/job.h"
#include "report/json.h"
#include "targets/toolchain.h"

json_t *bs_web_picture(const bs_picture *picture, bool opaque) {
    static bs_buffer bytes;
    size_t count = (size_t)picture->width * (size_t)picture->height;
    bytes.size = 0;
    bs_buffer_extend(&bytes, 4 * count);
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = picture->pixels[i];
        uint8_t *out = bytes.data + 4 * i;
        out[0] = (uint8_t)(pixel >> 16);
        out[1] = (uint8_t)(pixel >> 8);
        out[2] = (uint8_t)pixel;
        out[3] = opaque ? UINT8_MAX : (uint8_t)(pixel >> 24);
    }
    return json_pack("{si si so}", "width", picture->width, "height", picture->height, "pixels",
                     bs_js_bytes(bytes.data, bytes.size));
}

void bs_web_add_words(const json_t *list, bs_strings *words) {
    for (size_t i = 0; i < json_array_size(list); i++)
        bs_strings_add(words, "%s", json_string_value(json_array_get(list, i)));
}

static json_t *read_picture(const json_t *arguments, bs_diagnostics *diagnostics) {
    bs_picture picture = {0};
    json_t *result = NULL;
    if (bs_read_picture(json_string_value(json_object_get(arguments, "path")), &picture, diagnostics))
        result = bs_web_picture(&picture, false);
    bs_picture_free(&picture);
    return result;
}

// ---- The targets and their options ----

static void add_options(const bs_option *options, json_t *list) {
    for (const bs_option *option = options; option->name; option++)
        json_array_append_new(list, json_pack("{ss ss? ss sb sb}", "name", option->name, "argument",
                                              option->argument, "help", option->help, "repeats",
                                              option->repeats == BS_REPEATED, "isOutput",
                                              bs_names_an_output(option->name)));
}

static json_t *describe_target(const bs_target *target) {
    const bs_toolchain *toolchain = bs_find_toolchain(target->name);
    json_t *options = json_array();
    for (const bs_option *const *table = target->options; *table; table++)
        add_options(*table, options);
    add_options(bs_job_options, options);
    json_t *figures = json_array();
    for (const bs_figure *figure = target->figures; figure < target->figures + BS_FIGURES; figure++)
        if (figure->heading)
            json_array_append_new(figures,
                                  json_pack("{ss ss}", "key", figure->key, "heading", figure->heading));
    return json_pack("{ss ss ss ss sb so so}", "name", target->name, "title", target->title, "plainMethod",
                     target->plain_method, "imageExtension", toolchain->extension, "canRun",
                     !toolchain->can_run || toolchain->can_run(), "options", options, "figures", figures);
}

static json_t *describe_targets(const json_t *arguments, bs_diagnostics *diagnostics) {
    (void)arguments;
    (void)diagnostics;
    json_t *targets = json_array();
    for (const bs_target *const *target = bs_targets; *target; target++)
        json_array_append_new(targets, describe_target(*target));
    return targets;
}

// ---- Calling ----

static const bs_web_function art_functions[] = {
    {"describeTargets", describe_targets},
    {"readPicture", read_picture},
    {0},
};

static const bs_web_function *const tables[] = {art_functions, bs_web_player_functions,
                                                bs_web_debugger_functions, bs_web_checker_functions,
                                                bs_web_project_functions};

static json_t *answer(const char *name, const json_t *arguments, bs_diagnostics *diagnostics) {
    for (size_t i = 0; i < BS_COUNT(tables); i++)
        for (const bs_web_function *function = tables[i]; function->name; function++)
            if (strcmp(function->name, name) == 0)
                return function->answer(arguments, diagnostics);
    bs_bad_usage(diagnostics, "there is no function \"%s\".", name);
    return NULL;
}

// Gives {status, messages, result}, which lasts until the next call.
const char *bs_web_call(const char *name, const char *json);
const char *bs_web_call(const char *name, const char *json) {
    static char *text;
    bs_diagnostics diagnostics = {0};
    bs_buffer messages = {0};
    json_t *arguments = json_loads(json, 0, NULL);
    json_t *result = answer(name, arguments, &diagnostics);
    cli_add_diagnostics(&messages, &diagnostics);
    json_t *whole = json_pack("{si so so?}", "status", (int)diagnostics.status, "messages",
                              bs_json_text(bs_buffer_text(&messages)), "result", result);
    free(text);
    text = json_dumps(whole, JSON_COMPACT);
    json_decref(whole);
    json_decref(arguments);
    bs_buffer_free(&messages);
    bs_diagnostics_free(&diagnostics);
    return text;
}
