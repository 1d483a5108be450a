// The adapter's messages, its launch, and the requests that set breakpoints and move the program.
#include "debug/dap.h"

#include "base/text.h"
#include "debug/show.h"
#include "report/json.h"

enum { THREAD = 1, LONGEST_MESSAGE = 16 << 20, LONGEST_HEADING = 1024, MOST_EARLY = 1000 };
// The group of a point says which request owns it. Those of source files count up from FIRST_SOURCE.
enum { OF_CONSOLE, OF_FUNCTIONS, OF_INSTRUCTIONS, OF_DATA, FIRST_SOURCE };

const char *bs_dap_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t bs_dap_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

// ---- Sending ----

// It takes over the message.
static void send_message(bs_dap *dap, json_t *message) {
    dap->sent++;
    json_object_set_new(message, "seq", json_integer(dap->sent));
    char *text = json_dumps(message, JSON_COMPACT);
    dap->send(dap->context, text);
    free(text);
    json_decref(message);
}

static void send_event(bs_dap *dap, const char *name, json_t *body) {
    send_message(dap, json_pack("{ss ss so*}", "type", "event", "event", name, "body", body));
}

static void send_output(bs_dap *dap, const char *category, bs_buffer *text) {
    if (text->size)
        send_event(
            dap, "output",
            json_pack("{ss so}", "category", category, "output", bs_json_guest_text(text->data, text->size)));
    bs_buffer_free(text);
}

void bs_dap_terminate(bs_dap *dap) {
    send_event(dap, "terminated", NULL);
}

static void send_exit(bs_dap *dap) {
    send_event(dap, "exited", json_pack("{si}", "exitCode", 0));
    bs_dap_terminate(dap);
}

static void send_halt(bs_dap *dap) {
    static const char *const reasons[BS_AT_FAULT + 1] = {
        [BS_AT_ENTRY] = "entry",
        [BS_AT_STEP] = "step",
        [BS_AT_BREAKPOINT] = "breakpoint",
        [BS_AT_WATCHPOINT] = "data breakpoint",
        [BS_AT_FOUND] = "step",
        [BS_AT_START_OF_HISTORY] = "entry",
        [BS_AT_END] = "end",
        [BS_AT_FAULT] = "exception",
    };
    const bs_halt *halt = &dap->debugger->halt;
    if (halt->reason == BS_AT_END && !dap->stops_on_exit) {
        send_exit(dap);
        return;
    }
    bs_buffer why = {0};
    bs_show_reason(dap->debugger, &why);
    json_t *body = json_pack("{ss si sb}", "reason", reasons[halt->reason] ? reasons[halt->reason] : "pause",
                             "threadId", THREAD, "allThreadsStopped", true);
    if (halt->point)
        json_object_set_new(body, "hitBreakpointIds", json_pack("[i]", halt->point));
    if (why.size && halt->reason != BS_AT_BREAKPOINT && halt->reason != BS_AT_PAUSE) {
        json_object_set_new(body, "text", bs_json_text(bs_buffer_text(&why)));
        bs_buffer_printf(&why, "\n");
        send_output(dap, "console", &why);
    }
    bs_buffer_free(&why);
    send_event(dap, "stopped", body);
}

void bs_dap_report(bs_dap *dap) {
    bs_debugger *debugger = dap->debugger;
    if (!debugger)
        return;
    bs_buffer text = {0};
    send_output(dap, "stdout", &debugger->time.output);
    BS_EACH(char *, warning, debugger->time.notes.warnings)
        bs_buffer_printf(&text, "warning: %s\n", *warning);
    bs_strings_free(&debugger->time.notes.warnings);
    send_output(dap, "stderr", &text);
    if (!dap->awaits_halt || debugger->is_moving)
        return;
    bs_after_motion(&dap->commands, &text);
    bs_buffer_free(&text);
    dap->awaits_halt = debugger->is_moving;
    if (!dap->awaits_halt)
        send_halt(dap);
}

// ---- Starting and ending ----

static bool initialize(bs_dap_request *asked) {
    static const char *const features[] = {
        "supportsConfigurationDoneRequest", "supportsFunctionBreakpoints",
        "supportsConditionalBreakpoints",   "supportsDataBreakpoints",
        "supportsInstructionBreakpoints",   "supportsStepBack",
        "supportsSteppingGranularity",      "supportsSetVariable",
        "supportsEvaluateForHovers",        "supportsReadMemoryRequest",
        "supportsDisassembleRequest",       "supportsExceptionInfoRequest",
        "supportsTerminateRequest",
    };
    for (size_t i = 0; i < BS_COUNT(features); i++)
        json_object_set_new(asked->body, features[i], json_true());
    asked->dap->first_line = !json_is_false(json_object_get(asked->arguments, "linesStartAt1"));
    return true;
}

static const bs_option *option_named(const char *name) {
    const bs_option *option = bs_option_named(bs_debugger_options, name);
    for (const bs_machine_type *const *type = bs_machine_types; *type && !option; type++)
        option = bs_option_named((*type)->options, name);
    return option;
}

static bool add_setting(const bs_option *option, const json_t *value, bs_settings *settings,
                        bs_diagnostics *diagnostics) {
    if (json_is_false(value) || json_is_null(value))
        return true;
    if (option->argument ? !json_is_string(value) && !json_is_integer(value) : !json_is_true(value))
        return bs_bad_usage(diagnostics, "launch: \"%s\" takes %s.", option->name,
                            option->argument ? "a text or a whole number" : "true or false");
    char *text = json_is_integer(value) ? json_dumps(value, JSON_ENCODE_ANY)
                                        : bs_format("%s", option->argument ? json_string_value(value) : "");
    bool good = bs_settings_add(settings, option, text, diagnostics);
    free(text);
    return good;
}

// Any option of `blitsmith debug` is an argument of its own name. Editors add others, which mean nothing
// here.
static bool read_settings(const json_t *arguments, bs_settings *settings, bs_diagnostics *diagnostics) {
    const char *name;
    json_t *value;
    bool good = true;
    json_object_foreach((json_t *)arguments, name, value) {
        const bs_option *option = option_named(name);
        for (size_t i = 0; option && i < (json_is_array(value) ? json_array_size(value) : 1); i++)
            good = good && add_setting(option, json_is_array(value) ? json_array_get(value, i) : value,
                                       settings, diagnostics);
    }
    return good;
}

static bool launch(bs_dap_request *asked) {
    bs_dap *dap = asked->dap;
    const char *program = bs_dap_text(asked->arguments, "program");
    if (dap->debugger)
        return bs_bad_usage(asked->diagnostics, "a program has been launched already.");
    if (!*program || bs_is_standard_stream(program))
        return bs_bad_usage(asked->diagnostics,
                            "launch needs \"program\": the path of an image, or of a .X68 source.");
    bs_settings settings = {0};
    if (read_settings(asked->arguments, &settings, asked->diagnostics))
        dap->debugger = bs_open_debugger(program, &settings, asked->diagnostics);
    if (dap->debugger && !bs_setting(&settings, "headless") &&
        !(dap->open_window && dap->open_window(dap->context, dap->debugger)))
        bs_use_typed_input(&dap->debugger->time);
    bs_settings_free(&settings);
    if (!dap->debugger)
        return false;
    dap->commands.debugger = dap->debugger;
    dap->stops_on_entry = json_is_true(json_object_get(asked->arguments, "stopOnEntry"));
    dap->stops_on_exit = json_is_true(json_object_get(asked->arguments, "stopOnExit"));
    bs_buffer_printf(&dap->debugger->time.typed, "%s", bs_dap_text(asked->arguments, "stdin"));
    return true;
}

static bool configuration_done(bs_dap_request *asked) {
    bs_dap *dap = asked->dap;
    if (dap->is_configured)
        return true;
    dap->is_configured = true;
    dap->awaits_halt = true;
    return dap->stops_on_entry || bs_begin_from_entry(asked->debugger, asked->diagnostics);
}

static bool disconnect(bs_dap_request *asked) {
    asked->dap->is_over = true;
    return true;
}

static bool do_nothing(bs_dap_request *asked) {
    (void)asked;
    return true;
}

static bool list_threads(bs_dap_request *asked) {
    json_object_set_new(asked->body, "threads",
                        json_pack("[{si ss}]", "id", THREAD, "name",
                                  asked->debugger ? asked->debugger->machine->type->name : "machine"));
    return true;
}

static bool describe_fault(bs_dap_request *asked) {
    json_object_set_new(asked->body, "exceptionId", json_string("fault"));
    json_object_set_new(asked->body, "breakMode", json_string("always"));
    json_object_set_new(asked->body, "description", bs_json_text(asked->debugger->machine->fault));
    return true;
}

// ---- Breakpoints ----

static bs_point *add_point(bs_dap_request *asked, int group, const json_t *wanted,
                           bs_diagnostics *diagnostics) {
    bs_debugger *debugger = asked->debugger;
    const char *condition = bs_dap_text(wanted, "condition"), *access = bs_dap_text(wanted, "accessType");
    if (group == OF_FUNCTIONS)
        return bs_add_breakpoint(debugger, bs_dap_text(wanted, "name"), condition, diagnostics);
    if (group == OF_DATA) {
        bs_point_kind kind = strcmp(access, "read") == 0        ? BS_WATCH_READ
                             : strcmp(access, "readWrite") == 0 ? BS_WATCH_ACCESS
                                                                : BS_WATCH_CHANGE;
        return bs_add_watchpoint(debugger, kind, bs_dap_text(wanted, "dataId"), 0, condition, diagnostics);
    }
    if (group == OF_INSTRUCTIONS) {
        char *place = bs_format("*%s+%d", bs_dap_text(wanted, "instructionReference"),
                                (int)bs_dap_number(wanted, "offset"));
        bs_point *point = bs_add_breakpoint(debugger, place, condition, diagnostics);
        free(place);
        return point;
    }
    int64_t line =
        BS_MAX(0, BS_MIN(bs_dap_number(wanted, "line"), INT32_MAX - 1)) + 1 - asked->dap->first_line;
    return bs_add_line_breakpoint(debugger, asked->dap->sources.at[group - FIRST_SOURCE], (int)line,
                                  condition, diagnostics);
}

// Each request replaces all that its kind set before.
static bool replace_points(bs_dap_request *asked, int group) {
    bs_debugger *debugger = asked->debugger;
    for (size_t i = debugger->points.count; i > 0; i--)
        if (debugger->points.at[i - 1].group == group)
            bs_remove_point(debugger, &debugger->points.at[i - 1]);
    const json_t *wanted = json_object_get(asked->arguments, "breakpoints");
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        bs_diagnostics attempt = {0};
        bs_point *point = add_point(asked, group, json_array_get(wanted, i), &attempt);
        if (point)
            point->group = group;
        json_array_append_new(
            results,
            point
                ? json_pack("{sb si so*}", "verified", true, "id", point->number, "line",
                            point->line ? json_integer(point->line->line - 1 + asked->dap->first_line) : NULL)
                : json_pack("{sb so}", "verified", false, "message", bs_json_text(attempt.error)));
        bs_diagnostics_free(&attempt);
    }
    json_object_set_new(asked->body, "breakpoints", results);
    return true;
}

static bool set_breakpoints(bs_dap_request *asked) {
    bs_strings *sources = &asked->dap->sources;
    const char *path = bs_dap_text(json_object_get(asked->arguments, "source"), "path");
    if (!*path)
        return bs_bad_usage(asked->diagnostics, "setBreakpoints needs the source's \"path\".");
    bs_add_once(sources, path);
    int index = 0;
    while (strcmp(sources->at[index], path) != 0)
        index++;
    return replace_points(asked, FIRST_SOURCE + index);
}

static bool set_function_breakpoints(bs_dap_request *asked) {
    return replace_points(asked, OF_FUNCTIONS);
}

static bool set_instruction_breakpoints(bs_dap_request *asked) {
    return replace_points(asked, OF_INSTRUCTIONS);
}

static bool set_data_breakpoints(bs_dap_request *asked) {
    return replace_points(asked, OF_DATA);
}

static bool describe_data(bs_dap_request *asked) {
    char *place = bs_dap_place_of(asked);
    bs_diagnostics attempt = {0};
    bs_value_of value;
    bool can = bs_evaluate(asked->debugger->machine, place, &value, &attempt) && value.kind != BS_REGISTER;
    json_object_set_new(asked->body, "dataId", can ? bs_json_text(place) : json_null());
    json_object_set_new(asked->body, "description",
                        bs_json_text(can ? place : "Only memory can be watched."));
    json_object_set_new(asked->body, "accessTypes", json_pack("[sss]", "write", "read", "readWrite"));
    bs_diagnostics_free(&attempt);
    free(place);
    return true;
}

// ---- Requests ----

static bool pause_program(bs_dap_request *asked) {
    bs_pause(asked->debugger);
    return true;
}

typedef struct {
    const char *name;
    bool (*obey)(bs_dap_request *asked); // NULL for a motion
    enum { NEEDS_PROGRAM, ANY_TIME, AWAITS_PROGRAM } when;
    bs_motion motion, by_instruction;
    bool backwards;
} handler;

static const handler handlers[] = {
    {.name = "initialize", .obey = initialize, .when = ANY_TIME},
    {.name = "launch", .obey = launch, .when = ANY_TIME},
    {.name = "disconnect", .obey = disconnect, .when = ANY_TIME},
    {.name = "terminate", .obey = do_nothing, .when = ANY_TIME},
    {.name = "threads", .obey = list_threads, .when = ANY_TIME},
    {.name = "setExceptionBreakpoints", .obey = do_nothing, .when = ANY_TIME}, // a fault always stops it
    {.name = "configurationDone", .obey = configuration_done, .when = AWAITS_PROGRAM},
    {.name = "setBreakpoints", .obey = set_breakpoints, .when = AWAITS_PROGRAM},
    {.name = "setFunctionBreakpoints", .obey = set_function_breakpoints, .when = AWAITS_PROGRAM},
    {.name = "setInstructionBreakpoints", .obey = set_instruction_breakpoints, .when = AWAITS_PROGRAM},
    {.name = "setDataBreakpoints", .obey = set_data_breakpoints, .when = AWAITS_PROGRAM},
    {.name = "dataBreakpointInfo", .obey = describe_data},
    {.name = "exceptionInfo", .obey = describe_fault},
    {.name = "stackTrace", .obey = bs_dap_stack_trace},
    {.name = "scopes", .obey = bs_dap_scopes},
    {.name = "variables", .obey = bs_dap_variables},
    {.name = "setVariable", .obey = bs_dap_set_variable},
    {.name = "evaluate", .obey = bs_dap_evaluate},
    {.name = "readMemory", .obey = bs_dap_read_memory},
    {.name = "disassemble", .obey = bs_dap_disassemble},
    {.name = "pause", .obey = pause_program},
    {.name = "continue", .motion = BS_CONTINUE, .by_instruction = BS_CONTINUE},
    {.name = "next", .motion = BS_STEP_OVER, .by_instruction = BS_STEP_OVER_INSTRUCTION},
    {.name = "stepIn", .motion = BS_STEP_INTO, .by_instruction = BS_STEP_INSTRUCTION},
    {.name = "stepOut", .motion = BS_STEP_OUT, .by_instruction = BS_STEP_OUT},
    {.name = "stepBack", .motion = BS_STEP_OVER, .by_instruction = BS_STEP_INSTRUCTION, .backwards = true},
    {.name = "reverseContinue", .motion = BS_CONTINUE, .by_instruction = BS_CONTINUE, .backwards = true},
};

static const handler *handler_of(const json_t *message) {
    for (size_t i = 0; i < BS_COUNT(handlers); i++)
        if (strcmp(handlers[i].name, bs_dap_text(message, "command")) == 0)
            return &handlers[i];
    return NULL;
}

static bool obey(const handler *chosen, bs_dap_request *asked) {
    if (!chosen)
        return bs_bad_usage(asked->diagnostics, "that is not a request that this adapter knows.");
    if (chosen->obey && chosen->when == ANY_TIME)
        return chosen->obey(asked);
    if (!asked->debugger)
        return bs_bad_usage(asked->diagnostics, "no program has been launched.");
    if (chosen->obey)
        return chosen->obey(asked);
    bs_dap *dap = asked->dap;
    if (dap->stops_on_exit && asked->debugger->halt.reason == BS_AT_END && !asked->debugger->is_moving &&
        !chosen->backwards) {
        dap->stops_on_exit = false; // so the end is reported again, as an exit
        dap->awaits_halt = true;
        return true;
    }
    bool by_instruction = strcmp(bs_dap_text(asked->arguments, "granularity"), "instruction") == 0;
    dap->commands.repeats = 0;
    return bs_begin_motion(asked->debugger, by_instruction ? chosen->by_instruction : chosen->motion,
                           chosen->backwards, asked->diagnostics);
}

// `message` may be NULL.
static void respond(bs_dap *dap, const json_t *message) {
    const handler *chosen = handler_of(message);
    bs_diagnostics diagnostics = {.files = dap->files};
    bs_dap_request asked = {.dap = dap,
                            .debugger = dap->debugger,
                            .arguments = json_object_get(message, "arguments"),
                            .body = json_object(),
                            .diagnostics = &diagnostics};
    bs_moment before = dap->debugger ? dap->debugger->time.now : (bs_moment){0};
    bool good = obey(chosen, &asked);
    bs_buffer notes = {0};
    BS_EACH(char *, earlier, diagnostics.earlier_errors)
        bs_buffer_printf(&notes, "%s\n", *earlier);
    BS_EACH(char *, warning, diagnostics.warnings)
        bs_buffer_printf(&notes, "warning: %s\n", *warning);
    send_output(dap, "stderr", &notes);
    send_message(dap, json_pack("{ss sI ss sb so* so}", "type", "response", "request_seq",
                                (json_int_t)bs_dap_number(message, "seq"), "command",
                                bs_dap_text(message, "command"), "success", good, "message",
                                good ? NULL : bs_json_text(diagnostics.error), "body", asked.body));
    bs_diagnostics_free(&diagnostics);
    // A command in the console may have moved it too.
    if (asked.debugger && (asked.debugger->is_moving || bs_is_earlier(&asked.debugger->time.now, &before)))
        dap->awaits_halt = true;
    if (chosen && chosen->obey == initialize)
        send_event(dap, "initialized", NULL);
    else if (chosen && strcmp(chosen->name, "terminate") == 0)
        bs_dap_terminate(dap);
    bs_dap_report(dap);
}

void bs_dap_receive(bs_dap *dap, const char *text, size_t size) {
    json_t *message = json_loadb(text, size, 0, NULL);
    const handler *chosen = handler_of(message);
    if (!dap->early)
        dap->early = json_array();
    // A client may send its breakpoints before its launch, and they can only be checked after it.
    if (chosen && chosen->when == AWAITS_PROGRAM && !dap->debugger && !dap->tried_launch &&
        json_array_size(dap->early) < MOST_EARLY)
        json_array_append(dap->early, message);
    else
        respond(dap, message);
    if (chosen && chosen->obey == launch) {
        dap->tried_launch = true;
        for (size_t i = 0; i < json_array_size(dap->early); i++)
            respond(dap, json_array_get(dap->early, i));
        json_array_clear(dap->early);
    }
    json_decref(message);
}

bool bs_dap_receive_stream(bs_dap *dap, bs_buffer *received) {
    static const char field[] = "Content-Length:";
    while (received->size && !dap->is_over) {
        char *start = (char *)received->data, *end = strstr(start, "\r\n\r\n"),
             *length_at = strstr(start, field);
        if (!end)
            return received->size < LONGEST_HEADING;
        int64_t length = length_at && length_at < end ? strtoll(length_at + strlen(field), NULL, 10) : -1;
        if (length < 0 || length > LONGEST_MESSAGE)
            return false;
        size_t heading = (size_t)(end - start) + strlen("\r\n\r\n"), whole = heading + (size_t)length;
        if (received->size < whole)
            break;
        bs_dap_receive(dap, start + heading, (size_t)length);
        received->size -= whole;
        memmove(start, start + whole, received->size + 1);
    }
    return true;
}

void bs_dap_free(bs_dap *dap) {
    bs_close_debugger(dap->debugger);
    bs_commands_free(&dap->commands);
    bs_strings_free(&dap->sources);
    json_decref(dap->early);
}
