// What an editor asks of an assembly source as it is typed: its errors, and where a name in it is defined.
#include "base/text.h"
#include "cli/asm.h"
#include "cli/cli.h"
#include "project/build.h"
#include "report/json.h"
#include "web.h"

typedef struct {
    const char *path, *word;
    int line;
    json_t *found; // or NULL
} question;

static void note_use(void *context, const bs_use *use) {
    question *asked = context;
    if (use->line != asked->line)
        return;
    char *word = bs_format("%.*s", (int)use->length, use->word);
    if (bs_equal_ignoring_case(word, asked->word) && bs_same_file(use->path, asked->path)) {
        json_decref(asked->found);
        asked->found = json_pack("{so si so*}", "path", bs_json_text(use->defined_in), "line",
                                 use->defined_at, "value", use->has_value ? json_integer(use->value) : NULL);
    }
    free(word);
}

static json_t *describe(const bs_assembly *assembly, json_t *definition) {
    json_t *files = json_array(), *included = json_array();
    BS_EACH(char *, path, assembly->files)
        json_array_append_new(files, bs_json_text(*path));
    BS_EACH(const bs_included_file, file, assembly->included)
        json_array_append_new(included, json_pack("{so so}", "name", bs_json_text(file->name), "path",
                                                  bs_json_text(file->path)));
    return json_pack("{so so so*}", "files", files, "included", included, "definition", definition);
}

// {words, at: {path, line, word}}: the words are those of `blitsmith asm`, but nothing is written. Even if
// the source has errors it gives {files, included: [{name, path}], definition: {path, line, value}}.
static json_t *check_source(const json_t *arguments, bs_diagnostics *diagnostics) {
    question asked = {.path = "", .word = ""};
    json_unpack(json_object_get(arguments, "at"), "{ss si ss}", "path", &asked.path, "line", &asked.line,
                "word", &asked.word);
    bs_strings words = {0}, operands = {0};
    bs_settings settings = {0};
    bs_assembly assembly = {0};
    bs_web_add_words(json_object_get(arguments, "words"), &words);
    if (cli_parse(&cli_asm, &words, &settings, &operands, diagnostics) &&
        cli_has_inputs_and_output(&settings, &operands, "a source", diagnostics)) {
        bs_source source = {
            .path = operands.at[0], .note_use = asked.line ? note_use : NULL, .context = &asked};
        cli_assemble(&settings, source, &assembly, diagnostics);
    }
    json_t *result = describe(&assembly, asked.found);
    bs_assembly_free(&assembly);
    bs_settings_free(&settings);
    bs_strings_free(&operands);
    bs_strings_free(&words);
    return result;
}

// ---- A game's source includes files that its build makes ----

// The words that follow "blitsmith" and the subcommand's name.
static bs_strings own_words(const bs_command *command) {
    return (bs_strings){.at = command->words.at + 2, .count = command->words.count - 2};
}

static void perform(void *context, const bs_command *command, bs_buffer *printed,
                    bs_diagnostics *diagnostics) {
    (void)context;
    bs_strings words = own_words(command);
    cli_perform(cli_command_named(command->words.at[1]), &words, NULL, diagnostics);
    cli_add_diagnostics(printed, diagnostics);
}

static void pass_on(void *context, const bs_command *command, const char *printed) {
    (void)command;
    bs_diagnostics *diagnostics = context;
    if (*printed)
        bs_strings_add(&diagnostics->earlier_errors, "%s", printed); // each line says if it is only a warning
}

static const bs_command *assembler_of(const bs_build *build) {
    BS_EACH(const bs_command, command, build->plan.commands)
        if (bs_is_own_command(command) && strcmp(command->words.at[1], cli_asm.name) == 0)
            return command;
    return NULL;
}

// {output}: converts the art and the scores of the present folder's game into that folder. Gives the words
// for checkSource, or null if the game is not in assembly.
static json_t *prepare_game(const json_t *arguments, bs_diagnostics *diagnostics) {
    bs_build build = {.path = BS_MANIFEST_NAME,
                      .output = json_string_value(json_object_get(arguments, "output")),
                      .converts_only = true,
                      .runner.host = {.perform = perform, .ran = pass_on, .context = diagnostics}};
    if (!build.output) {
        bs_report(diagnostics, BS_BAD_USAGE, "name an output folder.");
        return NULL;
    }
    const bs_command *assembler = bs_plan_build(&build, diagnostics) ? assembler_of(&build) : NULL;
    json_t *list = NULL;
    if (assembler) {
        bs_strings words = own_words(assembler);
        list = json_array();
        BS_EACH(char *, word, words)
            json_array_append_new(list, bs_json_text(*word));
        bs_run_build(&build, diagnostics);
    }
    bs_build_free(&build);
    return list;
}

const bs_web_function bs_web_checker_functions[] = {
    {"checkSource", check_source},
    {"prepareGame", prepare_game},
    {0},
};
