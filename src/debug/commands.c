#include "debug/commands.h"

#include "base/text.h"
#include "debug/show.h"
#include "machines/describe.h"

#include <inttypes.h>

enum {
    MOST_COUNT = 1000000,
    MOST_SHOWN = 4096,
    LISTED_LINES = 10,
    LISTED_INSTRUCTIONS = 10,
    STACK_VALUES = 16
};

typedef struct command command;

typedef struct {
    bs_commands *commands;
    bs_debugger *debugger;
    bs_machine *machine;
    const command *named;
    char *rest; // what follows its name
    bs_buffer *out;
    bs_diagnostics *diagnostics;
} request;

struct command {
    const char *name, *short_name, *arguments, *help;
    bool (*obey)(request *asked);
    int detail; // a motion, a kind of point, or a direction
    bool backwards;
};

static bool read_count(request *asked, const char *text, int most, int *count) {
    int64_t value;
    if (!text || !*text)
        return true;
    if (!bs_parse_number(text, &value) || value < 0 || value > most)
        return bs_bad_usage(asked->diagnostics, "%s takes a number from 0 to %d, not \"%s\".",
                            asked->named->name, most, text);
    *count = (int)value;
    return true;
}

static bool has_arguments(request *asked) {
    return *asked->rest || bs_bad_usage(asked->diagnostics, "it is written: %s %s", asked->named->name,
                                        asked->named->arguments);
}

// ---- Moving ----

static bool move(request *asked) {
    int count = 1;
    if (!read_count(asked, asked->rest, MOST_COUNT, &count))
        return false;
    asked->commands->repeats = count - 1;
    return !count || bs_begin_motion(asked->debugger, (bs_motion)asked->named->detail,
                                     asked->named->backwards, asked->diagnostics);
}

static bool restart(request *asked) {
    bs_debugger *debugger = asked->debugger;
    bs_restart(debugger);
    bool stays = asked->named->detail;
    if (stays)
        bs_after_motion(asked->commands, asked->out);
    return stays || bs_begin_from_entry(debugger, asked->diagnostics);
}

static bool advance(request *asked) {
    bs_point *point = has_arguments(asked)
                          ? bs_add_breakpoint(asked->debugger, asked->rest, NULL, asked->diagnostics)
                          : NULL;
    if (!point)
        return false;
    if (!bs_begin_motion(asked->debugger, BS_CONTINUE, false, asked->diagnostics)) {
        bs_remove_point(asked->debugger, point);
        return false;
    }
    point->temporary = true;
    asked->commands->goal = point->number;
    return true;
}

// As a place, a register is the memory that it points to, which is seldom what "watch d0" is meant to ask.
static bool is_no_register(request *asked) {
    bs_value_of value;
    if (!bs_evaluate(asked->machine, asked->rest, &value, asked->diagnostics))
        return false;
    return value.kind != BS_REGISTER || *asked->rest == '(' ||
           bs_bad_usage(asked->diagnostics,
                        "%s takes memory, not a register. For what it points to, write [%s].",
                        asked->named->name, asked->rest);
}

static bool who_wrote(request *asked) {
    return has_arguments(asked) && is_no_register(asked) &&
           bs_find_write(asked->debugger, asked->rest, asked->diagnostics);
}

static bool who_drew(request *asked) {
    const char *across = bs_next_word(&asked->rest, " ,\t"), *down = bs_next_word(&asked->rest, " ,\t");
    int x = 0, y = 0;
    if (!down)
        return bs_bad_usage(asked->diagnostics, "it is written: who-drew X,Y");
    return read_count(asked, across, INT16_MAX, &x) && read_count(asked, down, INT16_MAX, &y) &&
           bs_find_drawing(asked->debugger, x, y, asked->diagnostics);
}

// ---- Breakpoints and watchpoints ----

// Cuts off " if CONDITION", and gives the condition or NULL.
static const char *cut_condition(char *text) {
    char *word = bs_starts_with(text, "if ") ? text : strstr(text, " if ");
    if (!word)
        return NULL;
    const char *condition = word + strlen(word == text ? "if " : " if ");
    *word = 0;
    return condition;
}

static bool add_breakpoint(request *asked) {
    const char *condition = cut_condition(asked->rest);
    bs_point *point = bs_add_breakpoint(asked->debugger, *asked->rest ? asked->rest : "*$pc", condition,
                                        asked->diagnostics);
    if (!point)
        return false;
    point->temporary = asked->named->detail;
    bs_show_point(asked->debugger, point, asked->out);
    return true;
}

static bool add_watchpoint(request *asked) {
    const char *condition = cut_condition(asked->rest);
    char *colon = strchr(asked->rest, ':');
    int extent = 0;
    if (colon)
        *colon = 0;
    if (!has_arguments(asked) || (!colon && !is_no_register(asked)) ||
        !read_count(asked, colon ? colon + 1 : NULL, MOST_COUNT, &extent))
        return false;
    bs_point *point = bs_add_watchpoint(asked->debugger, (bs_point_kind)asked->named->detail, asked->rest,
                                        (uint32_t)extent, condition, asked->diagnostics);
    if (point)
        bs_show_point(asked->debugger, point, asked->out);
    return point;
}

static bs_point *numbered_point(request *asked, const char *text) {
    int number = 0;
    bs_point *point =
        read_count(asked, text, INT32_MAX, &number) ? bs_find_point(asked->debugger, number) : NULL;
    if (!point)
        bs_report(asked->diagnostics, BS_BAD_USAGE, "there is no breakpoint %d. `info break` lists them.",
                  number);
    return point;
}

enum { DELETE, DISABLE, ENABLE };

static void change_point(request *asked, bs_point *point) {
    if (asked->named->detail == DELETE)
        bs_remove_point(asked->debugger, point);
    else
        point->disabled = asked->named->detail == DISABLE;
}

static bool change_points(request *asked) {
    for (size_t i = asked->debugger->points.count; !*asked->rest && i > 0; i--)
        change_point(asked, &asked->debugger->points.at[i - 1]);
    for (const char *word; (word = bs_next_word(&asked->rest, " ,\t"));) {
        bs_point *point = numbered_point(asked, word);
        if (!point)
            return false;
        change_point(asked, point);
    }
    return true;
}

static bool set_condition(request *asked) {
    size_t length = strcspn(asked->rest, " \t");
    const char *condition = asked->rest + length + strspn(asked->rest + length, " \t");
    asked->rest[length] = 0;
    bs_point *point = has_arguments(asked) ? numbered_point(asked, asked->rest) : NULL;
    if (!point ||
        (*condition && !bs_evaluate(asked->machine, condition, &(bs_value_of){0}, asked->diagnostics)))
        return false;
    free(point->condition);
    point->condition = *condition ? bs_format("%s", condition) : NULL;
    return true;
}

// ---- Looking ----

static bool show_expression(const bs_machine *machine, const char *text, bs_buffer *out,
                            bs_diagnostics *diagnostics) {
    bs_value_of value;
    if (!bs_evaluate(machine, text, &value, diagnostics))
        return false;
    bs_buffer_printf(out, "%s = ", text);
    bs_show_value(machine, &value, out);
    bs_buffer_printf(out, "\n");
    return true;
}

// Cuts off a format such as "/8xw", and gives it without the slash.
static const char *cut_format(request *asked) {
    char *format = asked->rest;
    if (*format != '/')
        return "";
    size_t length = strcspn(format, " \t");
    asked->rest += length + strspn(format + length, " \t");
    format[length] = 0;
    return format + 1;
}

static bool print(request *asked) {
    cut_format(asked); // it shows every form anyway
    return has_arguments(asked) &&
           show_expression(asked->machine, asked->rest, asked->out, asked->diagnostics);
}

static bool display(request *asked) {
    if (!print(asked))
        return false;
    bs_add_once(&asked->commands->displays, asked->rest);
    return true;
}

static bool undisplay(request *asked) {
    bs_strings_free(&asked->commands->displays);
    return true;
}

static void show_text(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    bs_add_place(machine, address, out);
    bs_buffer_printf(out, ": \"");
    for (uint32_t i = 0, byte; i < MOST_SHOWN && (byte = bs_peek(machine, address + i, 1)); i++)
        bs_buffer_printf(out, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    bs_buffer_printf(out, "\"\n");
}

static bool examine(request *asked) {
    char *letters;
    uint64_t count = strtoull(cut_format(asked), &letters, 10);
    bs_value_of place;
    if (letters[strspn(letters, "xduisbhwl")] || count > MOST_SHOWN)
        return bs_bad_usage(asked->diagnostics,
                            "a format is a count of up to %d, then x, d, u, i or s, then b, h, w or l.",
                            MOST_SHOWN);
    if (!has_arguments(asked) || !bs_evaluate_place(asked->machine, asked->rest, &place, asked->diagnostics))
        return false;
    // A word is the machine's own, as its assembler has it.
    int word = BS_MAX(asked->machine->type->word_bytes, 2);
    int size = strchr(letters, 'b')   ? 1
               : strchr(letters, 'h') ? 2
               : strchr(letters, 'w') ? word
               : strchr(letters, 'l') ? 4
                                      : place.size;
    if (!count)
        count = strchr(letters, 'i') ? 1 : BS_MIN(BS_MAX(place.extent / (uint32_t)size, 1), MOST_SHOWN);
    if (strchr(letters, 'i')) {
        bs_show_code(asked->machine, place.address, (int)count, asked->out);
    } else if (strchr(letters, 's')) {
        show_text(asked->machine, place.address, asked->out);
    } else if (strpbrk(letters, "du")) {
        bs_add_place(asked->machine, place.address, asked->out);
        int64_t range = INT64_C(1) << 8 * size;
        for (uint32_t i = 0; i < count; i++) {
            int64_t value = bs_peek(asked->machine, place.address + i * (uint32_t)size, size);
            bs_buffer_printf(asked->out, "%s %" PRId64, i ? "" : ":",
                             strchr(letters, 'd') && value >= range / 2 ? value - range : value);
        }
        bs_buffer_printf(asked->out, "\n");
    } else {
        bs_add_memory(asked->machine, place.address, size, (uint32_t)count, asked->out);
    }
    return true;
}

static bool disassemble(request *asked) {
    bs_value_of place = {.address = bs_code_before(
                             asked->machine, bs_level_address(asked->debugger, asked->commands->level), 3)};
    if (*asked->rest && !bs_evaluate_place(asked->machine, asked->rest, &place, asked->diagnostics))
        return false;
    bs_show_code(asked->machine, place.address, LISTED_INSTRUCTIONS, asked->out);
    return true;
}

// It finds a place as a breakpoint does.
static const bs_line *line_named(request *asked) {
    bs_point *point = bs_add_breakpoint(asked->debugger, asked->rest, NULL, asked->diagnostics);
    if (!point)
        return NULL;
    const bs_line *line =
        point->line ? point->line : bs_line_at(&asked->machine->symbols.source, point->addresses.at[0]);
    bs_remove_point(asked->debugger, point);
    asked->debugger->points_made--;
    return line;
}

static bool list(request *asked) {
    bs_commands *commands = asked->commands;
    const bs_line *here = bs_level_line(asked->debugger, commands->level);
    if (*asked->rest || !commands->listed_to) {
        const bs_line *line = *asked->rest ? line_named(asked) : here;
        if (!line)
            return bs_bad_usage(asked->diagnostics, "no source line is known there. Try disassemble.");
        commands->listed_file = line->file;
        commands->listed_to = BS_MAX(line->line - LISTED_LINES / 2, 1);
    }
    const char *path = asked->machine->symbols.source.files.at[commands->listed_file];
    int first = commands->listed_to;
    if (first > INT32_MAX - LISTED_LINES ||
        !bs_show_source(path, first, first + LISTED_LINES - 1,
                        here && here->file == commands->listed_file ? here->line : 0, asked->out))
        return bs_bad_usage(asked->diagnostics, "%s has no line %d, or cannot be read.", path, first);
    commands->listed_to += LISTED_LINES;
    return true;
}

static bool backtrace(request *asked) {
    for (int level = 0; level < bs_stack_depth(asked->debugger); level++)
        bs_show_level(asked->debugger, level, asked->out);
    if (asked->machine->calls.forgotten)
        bs_buffer_printf(asked->out, "and %d more\n", asked->machine->calls.forgotten);
    return true;
}

static bool choose_level(request *asked) {
    bs_commands *commands = asked->commands;
    int direction = asked->named->detail, number = direction ? 1 : commands->level;
    if (!read_count(asked, asked->rest, BS_MOST_CALLS, &number))
        return false;
    int level = direction ? commands->level + direction * number : number;
    if (level < 0 || level >= bs_stack_depth(asked->debugger))
        return bs_bad_usage(asked->diagnostics, "the call stack has the levels 0 to %d.",
                            bs_stack_depth(asked->debugger) - 1);
    commands->level = level;
    commands->listed_to = 0;
    bs_show_level(asked->debugger, level, asked->out);
    const bs_line *line = bs_level_line(asked->debugger, level);
    if (line)
        bs_show_source(asked->machine->symbols.source.files.at[line->file], line->line, line->line,
                       line->line, asked->out);
    return true;
}

static bool show_registers(request *asked) {
    bs_add_register_table(asked->machine, asked->out);
    return true;
}

static bool show_stack(request *asked) {
    const bs_machine *machine = asked->machine;
    int count = STACK_VALUES;
    if (!read_count(asked, asked->rest, MOST_SHOWN, &count))
        return false;
    uint32_t words = bs_words_on_stack(machine, (uint32_t)count);
    if (!words)
        bs_buffer_printf(asked->out, "The stack is empty.\n");
    bs_add_memory(machine, bs_stack_top(machine), machine->type->word_bytes, words, asked->out);
    return true;
}

static void show_variables(request *asked, const char *part) {
    const bs_machine *machine = asked->machine;
    char *pattern = bs_format("*%s*", part ? part : "");
    BS_EACH(const bs_label, label, machine->symbols.labels)
        if (bs_matches(pattern, label->name, true) && bs_is_global(machine, label)) {
            bs_value_of value = bs_value_of_label(machine, label);
            bs_buffer_printf(asked->out, "%s = ", label->name);
            bs_show_value(machine, &value, asked->out);
            bs_buffer_printf(asked->out, "\n");
        }
    free(pattern);
}

static bool info(request *asked) {
    const char *topic = bs_next_word(&asked->rest, " \t");
    if (topic && bs_starts_with("registers", topic))
        return show_registers(asked);
    if (topic && bs_starts_with("stack", topic))
        return backtrace(asked);
    if (topic && (bs_starts_with("breakpoints", topic) || bs_starts_with("watchpoints", topic))) {
        BS_EACH(const bs_point, point, asked->debugger->points)
            bs_show_point(asked->debugger, point, asked->out);
        bs_buffer_printf(asked->out, "%s", asked->debugger->points.count ? "" : "There are none.\n");
    } else if (topic && bs_starts_with("variables", topic)) {
        show_variables(asked, bs_next_word(&asked->rest, " \t"));
    } else if (topic && bs_starts_with("history", topic)) {
        const bs_timeline *time = &asked->debugger->time;
        bs_buffer_printf(asked->out,
                         "At instruction %" PRIu64 ". History runs from %" PRIu64 " to %" PRIu64
                         ", and takes %zu MB.\n",
                         time->now.instructions, bs_first_instruction(time), time->frontier.instructions,
                         bs_history_bytes(time) >> 20);
    } else {
        return bs_bad_usage(asked->diagnostics,
                            "info tells of registers, break, variables, stack or history.");
    }
    return true;
}

static bool screenshot(request *asked) {
    if (!has_arguments(asked))
        return false;
    if (!bs_equal_ignoring_case(bs_path_extension(asked->rest), ".png"))
        return bs_bad_usage(asked->diagnostics, "a screenshot's name ends in .png.");
    bs_picture picture = bs_present_screen(asked->machine);
    bs_files files = {0};
    bs_encode_png(&picture, bs_files_add(&files, asked->rest));
    bool good = bs_files_write(&files, asked->diagnostics);
    bs_files_free(&files);
    bs_picture_free(&picture);
    return good;
}

// ---- Changing ----

static bool set(request *asked) {
    bool has_keyword = bs_starts_with(asked->rest, "var ") || bs_starts_with(asked->rest, "variable ");
    const char *text = has_keyword && asked->rest[strcspn(asked->rest, " ") + 1] != '='
                           ? strchr(asked->rest, ' ')
                           : asked->rest;
    return has_arguments(asked) && bs_debugger_assign(asked->debugger, text, asked->diagnostics);
}

static bool type(request *asked) {
    if (!asked->machine->terminal.get)
        return bs_bad_usage(asked->diagnostics, "this program's input comes from its window or its replay.");
    bs_buffer_printf(&asked->debugger->time.typed, "%s\n", asked->rest);
    return true;
}

static bool quit(request *asked) {
    asked->commands->quits = true;
    return true;
}

static bool help(request *asked);

#define MOTION(word, brief, motion, is_backwards, text)                                                      \
    {                                                                                                        \
        .name = (word), .short_name = (brief), .arguments = "[N]", .help = (text), .obey = move,             \
        .detail = (motion), .backwards = (is_backwards)                                                      \
    }

static const command table[] = {
    MOTION("continue", "c", BS_CONTINUE, false, "run until something stops it; Ctrl-C does"),
    MOTION("step", "s", BS_STEP_INTO, false, "to the next line, into calls"),
    MOTION("next", "n", BS_STEP_OVER, false, "to the next line, over calls and macros"),
    MOTION("stepi", "si", BS_STEP_INSTRUCTION, false, "one instruction"),
    MOTION("nexti", "ni", BS_STEP_OVER_INSTRUCTION, false, "one instruction, over calls"),
    MOTION("finish", "fin", BS_STEP_OUT, false, "until this routine returns"),
    MOTION("next-frame", "nf", BS_STEP_FRAME, false, "to the start of the next frame"),
    MOTION("reverse-continue", "rc", BS_CONTINUE, true, "back to a breakpoint or a watchpoint"),
    MOTION("reverse-step", "rs", BS_STEP_INTO, true, "back a line, into calls"),
    MOTION("reverse-next", "rn", BS_STEP_OVER, true, "back a line, over calls and macros"),
    MOTION("reverse-stepi", "rsi", BS_STEP_INSTRUCTION, true, "back an instruction"),
    MOTION("reverse-nexti", "rni", BS_STEP_OVER_INSTRUCTION, true, "back an instruction, over calls"),
    MOTION("reverse-finish", "rfin", BS_STEP_OUT, true, "back to this routine's call"),
    MOTION("reverse-frame", "rf", BS_STEP_FRAME, true, "back to the start of a frame"),
    {.name = "who-wrote", .arguments = "PLACE", .help = "back to the last write to it", .obey = who_wrote},
    {.name = "who-drew", .arguments = "X,Y", .help = "back to what last drew that pixel", .obey = who_drew},
    {.name = "advance", .short_name = "until", .arguments = "WHERE", .help = "run to there", .obey = advance},
    {.name = "run", .short_name = "r", .arguments = "", .help = "start again, and run", .obey = restart},
    {.name = "start",
     .short_name = "starti",
     .arguments = "",
     .help = "start again, and stop at once",
     .obey = restart,
     .detail = true},
    {.name = "break",
     .short_name = "b",
     .arguments = "WHERE [if TEST]",
     .help = "stop at FILE:LINE, a line, a label or *ADDRESS",
     .obey = add_breakpoint},
    {.name = "tbreak",
     .short_name = "tb",
     .arguments = "WHERE [if TEST]",
     .help = "the same, once",
     .obey = add_breakpoint,
     .detail = true},
    {.name = "watch",
     .arguments = "PLACE[:BYTES] [if TEST]",
     .help = "stop when it changes",
     .obey = add_watchpoint,
     .detail = BS_WATCH_CHANGE},
    {.name = "rwatch",
     .arguments = "PLACE[:BYTES] [if TEST]",
     .help = "when it is read",
     .obey = add_watchpoint,
     .detail = BS_WATCH_READ},
    {.name = "awatch",
     .arguments = "PLACE[:BYTES] [if TEST]",
     .help = "when it is read or written",
     .obey = add_watchpoint,
     .detail = BS_WATCH_ACCESS},
    {.name = "condition",
     .arguments = "N [TEST]",
     .help = "change a breakpoint's test",
     .obey = set_condition},
    {.name = "delete",
     .short_name = "d",
     .arguments = "[N]...",
     .help = "those breakpoints, or all",
     .obey = change_points,
     .detail = DELETE},
    {.name = "disable",
     .arguments = "[N]...",
     .help = "turn them off",
     .obey = change_points,
     .detail = DISABLE},
    {.name = "enable",
     .arguments = "[N]...",
     .help = "turn them on",
     .obey = change_points,
     .detail = ENABLE},
    {.name = "print",
     .short_name = "p",
     .arguments = "EXPRESSION",
     .help = "such as d0.w, score or [a0+4].l",
     .obey = print},
    {.name = "display", .arguments = "EXPRESSION", .help = "print it at every stop", .obey = display},
    {.name = "undisplay", .arguments = "", .help = "print none of them", .obey = undisplay},
    {.name = "x",
     .arguments = "[/FORMAT] PLACE",
     .help = "memory: x/8xb table, x/4dw a0, x/s name, x/5i loop",
     .obey = examine},
    {.name = "registers", .arguments = "", .help = "and the flags", .obey = show_registers},
    {.name = "stack", .arguments = "[N]", .help = "the top of the stack's memory", .obey = show_stack},
    {.name = "backtrace",
     .short_name = "bt",
     .arguments = "",
     .help = "the calls under way",
     .obey = backtrace},
    {.name = "where", .arguments = "", .help = "the same", .obey = backtrace},
    {.name = "frame",
     .short_name = "f",
     .arguments = "[N]",
     .help = "look at that level of them",
     .obey = choose_level},
    {.name = "up", .arguments = "[N]", .help = "at the caller", .obey = choose_level, .detail = 1},
    {.name = "down", .arguments = "[N]", .help = "at what it called", .obey = choose_level, .detail = -1},
    {.name = "list", .short_name = "l", .arguments = "[WHERE]", .help = "the source", .obey = list},
    {.name = "disassemble",
     .short_name = "disas",
     .arguments = "[PLACE]",
     .help = "the code",
     .obey = disassemble},
    {.name = "info",
     .short_name = "i",
     .arguments = "TOPIC",
     .help = "registers, break, variables [PART], stack or history",
     .obey = info},
    {.name = "screenshot", .arguments = "PNG", .help = "write the screen as it is now", .obey = screenshot},
    {.name = "set",
     .arguments = "PLACE=VALUE",
     .help = "change a register or memory; what lay ahead is forgotten",
     .obey = set},
    {.name = "type",
     .arguments = "TEXT",
     .help = "give a line to a program that has no window",
     .obey = type},
    {.name = "help", .short_name = "h", .arguments = "[COMMAND]", .help = "this list", .obey = help},
    {.name = "quit", .short_name = "q", .arguments = "", .help = "leave", .obey = quit},
};

const char *bs_command_name(size_t index) {
    return index < BS_COUNT(table) ? table[index].name : NULL;
}

// By its name, its short name, or a beginning that no other has.
static const command *command_named(const char *word, bs_diagnostics *diagnostics) {
    const command *begun = NULL;
    const char *names[BS_COUNT(table) + 1] = {0};
    int beginners = 0;
    for (size_t i = 0; i < BS_COUNT(table); i++) {
        if (bs_equal_ignoring_case(table[i].name, word) ||
            (table[i].short_name && bs_equal_ignoring_case(table[i].short_name, word)))
            return &table[i];
        names[i] = table[i].name;
        if (bs_starts_with(table[i].name, word)) {
            begun = begun ? begun : &table[i];
            beginners++;
        }
    }
    if (beginners == 1 || strcmp(word, "cont") == 0)
        return begun;
    const char *nearest = begun ? begun->name : bs_nearest_word(word, names);
    bs_report(diagnostics, BS_BAD_USAGE, "there is no command \"%.40s\". %s%s%s", word,
              nearest ? "Did you mean " : "`help` lists them.", nearest ? nearest : "", nearest ? "?" : "");
    return NULL;
}

static bool help(request *asked) {
    const command *only = *asked->rest ? command_named(asked->rest, asked->diagnostics) : NULL;
    if (*asked->rest && !only)
        return false;
    for (const command *each = table; each < table + BS_COUNT(table); each++) {
        char *form = bs_format("%s%s%s %s", each->name, each->short_name ? ", " : "",
                               each->short_name ? each->short_name : "", each->arguments);
        if (!only || only == each)
            bs_buffer_printf(asked->out, "  %-32s%s\n", form, each->help);
        free(form);
    }
    return true;
}

bool bs_obey(bs_commands *commands, const char *line, bs_buffer *out, bs_diagnostics *diagnostics) {
    line += strspn(line, " \t\r\n");
    char *copy = bs_format("%s", *line ? line : commands->repeated ? commands->repeated : "#"), *rest = copy;
    char *text = bs_next_line(&rest);
    size_t length = strcspn(text, " \t/");
    char *word = bs_format("%.*s", (int)length, text);
    const command *named = *word == '#' ? NULL : command_named(word, diagnostics);
    bool good = *word == '#';
    if (named) {
        free(commands->repeated);
        commands->repeated = named->obey == move   ? bs_format("%s", text)
                             : named->obey == list ? bs_format("list")
                                                   : NULL;
        commands->repeats = 0;
        good = named->obey(&(request){.commands = commands,
                                      .debugger = commands->debugger,
                                      .machine = commands->debugger->machine,
                                      .named = named,
                                      .rest = text + length + strspn(text + length, " \t"),
                                      .out = out,
                                      .diagnostics = diagnostics});
    }
    free(word);
    free(copy);
    return good;
}

void bs_after_motion(bs_commands *commands, bs_buffer *out) {
    bs_debugger *debugger = commands->debugger;
    bs_halt_reason reason = debugger->halt.reason;
    bool was_expected = debugger->motion == BS_CONTINUE
                            ? reason == BS_AT_BREAKPOINT || reason == BS_AT_WATCHPOINT
                            : reason == BS_AT_STEP;
    bs_diagnostics attempt = {0};
    commands->repeats = was_expected ? commands->repeats - 1 : -1;
    commands->level = 0;
    commands->listed_to = 0;
    bs_point *unreached = bs_find_point(debugger, commands->goal);
    if (unreached)
        bs_remove_point(debugger, unreached);
    commands->goal = 0;
    if (commands->repeats < 0 ||
        !bs_begin_motion(debugger, debugger->motion, debugger->backwards, &attempt)) {
        bs_show_halt(debugger, out);
        BS_EACH(char *, text, commands->displays)
            show_expression(debugger->machine, *text, out, &attempt);
    }
    bs_diagnostics_free(&attempt);
}

void bs_commands_free(bs_commands *commands) {
    free(commands->repeated);
    bs_strings_free(&commands->displays);
}
