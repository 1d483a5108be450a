// Any text, as a line table, as what a cross tool decodes, and as the debugger's commands.
#include "base/text.h"
#include "debug/commands.h"
#include "fuzz.h"

static void read_tables(bs_diagnostics *diagnostics) {
    for (int imports = 0; imports < 2; imports++) {
        bs_line_table table = {0};
        if ((imports ? bs_import_lines : bs_read_lines)("fuzz", &table, diagnostics))
            bs_line_at(&table, 0x1000);
        bs_line_table_free(&table);
    }
}

static void obey_lines(char *rest, bs_diagnostics *diagnostics) {
    bs_commands commands = {.debugger = bs_open_debugger("fuzz.vec", &(bs_settings){0}, diagnostics)};
    bs_buffer out = {0};
    for (const char *line; commands.debugger && (line = bs_next_line(&rest));) {
        if (!bs_matches("sc*", line, true)) // a screenshot would write a file
            bs_obey(&commands, line, &out, diagnostics);
        bs_go_on(commands.debugger, &(bs_input){0});
        bs_pause(commands.debugger);
    }
    bs_buffer_free(&out);
    bs_close_debugger(commands.debugger);
    bs_commands_free(&commands);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char cartridge[] =
        "g GCE 2000\x80\0\0\0\x8D\x02\x20\xFC\x7C\xC9\x00\x39"; // calls INC, for ever
    bs_file_log files = {0};
    bs_diagnostics diagnostics = {.files = &files};
    bs_buffer_add(bs_files_add(&files.given, "fuzz.vec"), cartridge, sizeof cartridge);
    bs_buffer *text = bs_files_add(&files.given, "fuzz");
    bs_buffer_add(text, data, size);
    read_tables(&diagnostics);
    obey_lines((char *)text->data, &diagnostics);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&files);
    return 0;
}
