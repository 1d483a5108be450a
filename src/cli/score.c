// blitsmith score
#include "cli/cli.h"
#include "project/outputs.h"
#include "targets/target.h"

static const bs_option options[] = {
    {"target", "NAME", "the machine to convert for"},
    {"output", "FILE", "write the data there"},
    {"syntax", "NAME", "the assembler to write for, as with compile"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith score -t TARGET SCORE... -o FILE\n\n"
         "Converts tunes and effects, written as text, into what a machine's kit plays.\n\n"
         "Example:\n"
         "  echo 'sound hello voice triangle c5/8 e g c6/2' > hello.score\n"
         "  blitsmith score -t iigs hello.score --syntax ca65 -o sounds.s\n");
    cli_print_options(options, "to");
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    const bs_target *target = bs_choose_target(settings, diagnostics);
    bool good = target && cli_has_inputs_and_output(settings, operands, "a score", diagnostics);
    bs_score score = {0};
    bs_files files = {0};
    for (size_t i = 0; i < operands->count && good; i++) {
        bs_buffer text = {0};
        good = bs_read_text(operands->at[i], &text, diagnostics) &&
               bs_parse_score(operands->at[i], bs_buffer_text(&text), &score, diagnostics);
        bs_buffer_free(&text);
    }
    if (good && target->convert_score(&score, settings, &files, diagnostics))
        bs_write_outputs(&files, settings, diagnostics);
    bs_files_free(&files);
    bs_score_free(&score);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_score = {
    "score", "convert tunes and effects for a machine", "to", list_options, print_help, run};
