// blitsmith debug, and run --gdb: the three ways into the debugger.
#include "base/channel.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "debug/dap.h"
#include "debug/editor/editor.h"
#include "debug/gdb.h"
#include "debug/monitor.h"

#define PROMPT "(blitsmith) "
#define IDLE_SECONDS 0.02 // between looks at the window, while nothing moves

enum { LONGEST_LINE = 1 << 16, CHUNK_BYTES = 4096, CONTROL_U = 0x15 };

static const bs_option own_options[] = {
    {.name = "script", .argument = "FILE", .help = "obey its commands first", .repeats = BS_REPEATED},
    {.name = "batch", .help = "leave after the scripts"},
    {.name = "stdin", .argument = "FILE", .help = "what a program with no window reads"},
    {.name = "dap", .help = "speak the Debug Adapter Protocol on standard input and output"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith debug IMAGE|SOURCE [options]\n       blitsmith debug --dap\n\n"
         "Runs a program under a debugger that has gdb's usual commands, and can go backwards. `help` lists "
         "them.\n\n"
         "Examples:\n"
         "  blitsmith debug sort.X68\n"
         "  printf 'watch score\\ncontinue\\nbacktrace\\n' | blitsmith debug game.gba --headless --input "
         "win.replay\n\n"
         "For every machine:");
    cli_print_options(own_options, "");
    cli_print_options(bs_debugger_options, "");
    cli_print_machine_options();
}

// Adds what has come, waiting only if nothing moves. False once the other end has gone.
static bool receive(bs_channel channel, const bs_debugger *debugger, bs_buffer *received) {
    uint8_t bytes[CHUNK_BYTES];
    int count = bs_receive(channel, bytes, sizeof bytes, debugger && debugger->is_moving ? 0 : IDLE_SECONDS);
    if (count > 0)
        bs_buffer_add(received, bytes, (size_t)count);
    return count >= 0;
}

// With no display, it goes on without a window.
static bool open_window(void *monitor, bs_debugger *debugger) {
    bs_diagnostics attempt = {0};
    bool opened = bs_open_monitor(monitor, debugger, &attempt);
    if (!opened)
        bs_warn(&debugger->time.notes, "%s. It runs without one.", attempt.error);
    bs_diagnostics_free(&attempt);
    return opened;
}

// ---- In the terminal ----

typedef struct {
    bs_debugger *debugger;
    bs_monitor monitor;
    bs_commands commands;
    bool in_line; // the guest has left one unfinished
    bool is_interactive, has_editor;
} console;

static bool open_console(console *user, const char *path, const bs_settings *settings,
                         bs_diagnostics *diagnostics) {
    const char *typed = bs_setting(settings, "stdin");
    *user = (console){.debugger = bs_open_debugger(path, settings, diagnostics)};
    if (!user->debugger)
        return false;
    cli_print_diagnostics(diagnostics); // the assembler's warnings
    bs_strings_free(&diagnostics->warnings);
    user->commands.debugger = user->debugger;
    if ((!bs_setting(settings, "headless") && !open_window(&user->monitor, user->debugger)) || typed)
        bs_use_typed_input(&user->debugger->time);
    bs_catch_signals();
    return !typed || bs_read_file(typed, BS_MAX_SOURCE_BYTES, &user->debugger->time.typed, diagnostics);
}

static void close_console(console *user) {
    bs_close_monitor(&user->monitor);
    bs_commands_free(&user->commands);
    bs_close_debugger(user->debugger);
}

static void say(console *user, bs_buffer *text) {
    if (text->size) {
        printf("%s%s", user->in_line ? "\n" : "", bs_buffer_text(text));
        user->in_line = false;
    }
    bs_buffer_free(text);
    if (fflush(stdout) != 0)
        user->commands.quits = true;
}

static void pass_on_output(console *user) {
    bs_timeline *time = &user->debugger->time;
    if (time->output.size) {
        fwrite(time->output.data, 1, time->output.size, stdout);
        user->in_line = time->output.data[time->output.size - 1] != '\n';
        time->output.size = 0;
    }
    bs_buffer warnings = {0};
    cli_add_diagnostics(&warnings, &(bs_diagnostics){.warnings = time->notes.warnings});
    bs_strings_free(&time->notes.warnings);
    say(user, &warnings);
}

static bool is_leaving(const console *user) {
    return user->commands.quits || user->monitor.was_closed;
}

static bool obey(console *user, const char *line, bs_diagnostics *diagnostics) {
    bs_buffer out = {0};
    bool good = bs_obey(&user->commands, line, &out, diagnostics);
    say(user, &out);
    bs_take_interrupt();
    while (user->debugger->is_moving && !is_leaving(user)) {
        if (bs_take_interrupt())
            bs_pause(user->debugger);
        bs_tend_monitor(&user->monitor, user->debugger);
        pass_on_output(user);
        if (!user->debugger->is_moving)
            bs_after_motion(&user->commands, &out);
        say(user, &out);
    }
    return good;
}

// As in gdb, an error ends a script.
static void obey_script(console *user, const char *path, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bs_diagnostics attempt = {0};
    int number = 0;
    char *rest = bs_read_text(path, &text, diagnostics) ? (char *)text.data : NULL;
    for (char *line; rest && !attempt.error && !is_leaving(user) && (line = bs_next_line(&rest));) {
        number++;
        if (*line && !obey(user, line, &attempt))
            bs_report(diagnostics, BS_BAD_INPUT, "%s:%d: %s", path, number, attempt.error);
    }
    bs_diagnostics_free(&attempt);
    bs_buffer_free(&text);
}

// The window stays alive meanwhile. Ctrl-C clears the line.
static int next_byte(void *context) {
    console *user = context;
    uint8_t byte = CONTROL_U;
    int count = 0;
    while (!count && !is_leaving(user)) {
        if (bs_take_interrupt())
            return user->has_editor ? CONTROL_U : user->is_interactive ? ' ' : -1;
        bs_tend_monitor(&user->monitor, user->debugger);
        count = bs_receive(bs_standard_channel(), &byte, 1, IDLE_SECONDS);
    }
    return count > 0 ? byte : -1;
}

static const char *read_plain_line(console *user, bs_buffer *line) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    int byte;
    bs_buffer_free(line);
    printf("%s", user->is_interactive ? PROMPT : "");
    fflush(stdout);
    while ((byte = next_byte(user)) >= 0 && byte != '\n' && line->size < LONGEST_LINE)
        bs_buffer_add_le(line, (uint32_t)byte, 1);
    const char *text = bs_buffer_text(line);
    return byte < 0 && !line->size
               ? NULL
               : text + (bs_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
}

// From a pipe, an error does not end it, but the status tells that there was one.
static void converse(console *user, bs_diagnostics *diagnostics) {
    const char *reason;
    user->is_interactive = bs_is_terminal(stdin) && bs_is_terminal(stdout);
    const bs_editor_api *api =
        user->is_interactive ? bs_load_module(BS_EDITOR_MODULE, BS_EDITOR_SYMBOL, &reason) : NULL;
    bs_editor *editor =
        api ? api->open(PROMPT,
                        &(bs_editor_client){.next_byte = next_byte, .word = bs_command_name, .context = user})
            : NULL;
    user->has_editor = editor;
    bs_buffer plain = {0};
    for (const char *line;
         !is_leaving(user) && (line = editor ? api->read_line(editor) : read_plain_line(user, &plain));) {
        bs_diagnostics attempt = {0};
        bool is_blank = !line[strspn(line, " \t\r\n")];
        if ((user->is_interactive || !is_blank) && !obey(user, line, &attempt)) {
            cli_print_diagnostics(&attempt);
            diagnostics->status = user->is_interactive ? BS_OK : BS_BAD_INPUT;
        }
        bs_diagnostics_free(&attempt);
    }
    bs_buffer_free(&plain);
    if (editor)
        api->close(editor);
}

static void debug_in_terminal(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics) {
    console user;
    bs_strings scripts = bs_setting_values(settings, "script");
    if (open_console(&user, path, settings, diagnostics)) {
        bs_buffer out = {0};
        pass_on_output(&user);
        bs_after_motion(&user.commands, &out);
        say(&user, &out);
        BS_EACH(char *, script, scripts)
            if (diagnostics->status == BS_OK)
                obey_script(&user, *script, diagnostics);
        if (diagnostics->status == BS_OK && !bs_setting(settings, "batch"))
            converse(&user, diagnostics);
    }
    bs_strings_free(&scripts);
    close_console(&user);
}

// ---- For an editor ----

typedef struct {
    bs_monitor monitor; // first, for open_window
    bool client_left;
} adapter;

static void send_to_editor(void *context, const char *message) {
    char *framed = bs_format("Content-Length: %zu\r\n\r\n%s", strlen(message), message);
    if (!bs_send(bs_standard_channel(), framed, strlen(framed)))
        ((adapter *)context)->client_left = true;
    free(framed);
}

static void serve_editor(bs_diagnostics *diagnostics) {
    adapter link = {0};
    bs_dap dap = {.send = send_to_editor, .open_window = open_window, .context = &link};
    bs_buffer received = {0};
    bs_catch_signals();
    while (!dap.is_over && !link.client_left && !link.monitor.was_closed && !bs_take_interrupt() &&
           receive(bs_standard_channel(), dap.debugger, &received)) {
        if (!bs_dap_receive_stream(&dap, &received)) {
            bs_report(
                diagnostics, BS_BAD_INPUT,
                "a message of the Debug Adapter Protocol begins with its Content-Length, of up to 16 MB.");
            break;
        }
        if (dap.debugger)
            bs_tend_monitor(&link.monitor, dap.debugger);
        bs_dap_report(&dap);
    }
    if (link.monitor.was_closed)
        bs_dap_terminate(&dap);
    bs_buffer_free(&received);
    bs_close_monitor(&link.monitor);
    bs_dap_free(&dap);
}

// ---- For gdb ----

static bool await_gdb(console *user, int port, bs_channel *connection, bs_diagnostics *diagnostics) {
    bs_channel listener;
    if (!bs_listen(&port, &listener, diagnostics))
        return false;
    fprintf(stderr, "Waiting for gdb: target remote 127.0.0.1:%d\n", port);
    bool connected = false;
    while (!connected && !is_leaving(user) && !bs_take_interrupt()) {
        bs_tend_monitor(&user->monitor, user->debugger);
        connected = bs_accept(listener, IDLE_SECONDS, connection);
    }
    bs_close_channel(listener);
    return connected;
}

// A guest that waits for text is given standard input, while that lasts.
static void feed_guest(bs_debugger *debugger) {
    bs_diagnostics attempt = {0};
    size_t before = debugger->time.typed.size;
    if (debugger->is_moving || debugger->halt.reason != BS_AT_READ)
        return;
    for (uint8_t byte = 0; byte != '\n' && !bs_take_interrupt();) {
        int count = bs_receive(bs_standard_channel(), &byte, 1, IDLE_SECONDS);
        if (count < 0)
            break;
        bs_buffer_add(&debugger->time.typed, &byte, (size_t)count);
    }
    if (debugger->time.typed.size > before)
        bs_begin_motion(debugger, debugger->motion, false, &attempt);
    bs_diagnostics_free(&attempt);
}

static void talk_to_gdb(console *user, bs_gdb *server, bs_channel connection) {
    while (!server->is_over && !is_leaving(user) && !bs_take_interrupt() &&
           receive(connection, user->debugger, &server->received)) {
        bs_serve_gdb(server);
        bs_tend_monitor(&user->monitor, user->debugger);
        pass_on_output(user);
        if (server->awaits_halt)
            feed_guest(user->debugger);
        bs_serve_gdb(server);
        if (!bs_send(connection, server->answer.data, server->answer.size))
            return;
        server->answer.size = 0;
    }
}

void cli_serve_gdb(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics) {
    // Going backwards would repeat what these record.
    static const char *const refused[] = {"record", "record-input",   "wav",       "trace",
                                          "set-at", "warn-unwritten", "registers", "memory"};
    for (size_t i = 0; i < BS_COUNT(refused); i++)
        if (bs_setting(settings, refused[i]))
            bs_report(diagnostics, BS_BAD_USAGE, "--%s does not go with --gdb.", refused[i]);
    int port = 0;
    if (diagnostics->status != BS_OK ||
        !bs_setting_number(settings, "gdb", 0, UINT16_MAX, &port, diagnostics))
        return;
    console user;
    bs_gdb server = {0};
    bs_channel connection;
    if (open_console(&user, path, settings, diagnostics) &&
        bs_open_gdb(&server, user.debugger, diagnostics) &&
        await_gdb(&user, port, &connection, diagnostics)) {
        talk_to_gdb(&user, &server, connection);
        bs_close_channel(connection);
        bs_timeline *time = &user.debugger->time;
        bs_session_save(&time->session);
        if (time->notes.error)
            bs_report(diagnostics, time->notes.status, "%s", time->notes.error);
    }
    bs_close_gdb(&server);
    close_console(&user);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    bool for_editor = bs_setting(settings, "dap");
    if (for_editor && (operands->count || settings->names.count > 1)) {
        bs_report(diagnostics, BS_BAD_USAGE,
                  "--dap takes nothing more: its client names the program and the options.");
    } else if (for_editor) {
        serve_editor(diagnostics);
    } else if (operands->count != 1) {
        bs_report(diagnostics, BS_BAD_USAGE, "name one image or source to debug.");
    } else {
        char *program = cli_program_at(operands->at[0], diagnostics);
        if (program)
            debug_in_terminal(program, settings, diagnostics);
        free(program);
    }
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = own_options;
    *BS_APPEND(*tables) = bs_debugger_options;
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        *BS_APPEND(*tables) = (*type)->options;
}

const cli_command cli_debug = {.name = "debug",
                               .summary = "find a bug, running forwards or backwards",
                               .short_names = "",
                               .list_options = list_options,
                               .print_help = print_help,
                               .run = run};
