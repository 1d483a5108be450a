// blitsmith build
#include "project/build.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "cli/cli.h"

#define POLL_SECONDS 0.05

static const bs_option options[] = {
    {"output", "FOLDER", "build there (build, beside the manifest)"},
    {"run", NULL, "play the game; options after -- go to `blitsmith run`"},
    {"watch", NULL, "build again, and restart the game, whenever a file is saved"},
    {"verbose", NULL, "print each command that runs"},
    {"quiet", NULL, "print no sizes and no progress"},
    {"variant", "NAME", "build the manifest's [variant NAME]"},
    {"effort", "0..9", "search all the art this hard; 0 suits a quick edit"},
    {"threads", "N", "how many commands to run at once (one a processor)"},
    {"missing", NULL, "build nothing: print the Debian package that must be installed first, if any"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith build [FOLDER or MANIFEST] [options] [-- options of run]\n\n"
         "Builds the game that a blitsmith.ini describes: compiles the art, sounds and sources that have\n"
         "changed, makes the image, and holds it to its budgets. A failure leaves the last good image.\n\n"
         "Examples:\n"
         "  blitsmith build\n"
         "  blitsmith build comet --run --watch\n"
         "  blitsmith build --run -- --headless --frames 60 --screenshot second.png\n");
    cli_print_options(options, "orwvq");
}

typedef struct {
    const bs_settings *settings;
    bs_build given;         // what every build starts from
    const char *started_in; // the folder that the paths in `run_options` are from
    const char *shown;      // the output, as the user would name it
    bs_settings run_options;
    bs_strings strings;
} request;

static void compile_section(const bs_command *command, const bs_strings *words, bool quiet,
                            bs_diagnostics *diagnostics) {
    bs_settings settings = {0};
    bs_strings operands = {0};
    cli_progress progress = cli_progress_start(strrchr(command->place, '['));
    if (cli_parse(&cli_compile, words, &settings, &operands, diagnostics))
        cli_compile_art(&settings, &operands, quiet ? NULL : &progress, diagnostics);
    bs_settings_free(&settings);
    bs_strings_free(&operands);
}

// The command's words are "blitsmith", a subcommand's name, and that one's own.
static void perform_command(void *context, const bs_command *command, bs_buffer *printed,
                            bs_diagnostics *diagnostics) {
    const request *asked = context;
    const cli_command *subcommand = cli_command_named(command->words.at[1]);
    bs_strings words = {.at = command->words.at + 2, .count = command->words.count - 2};
    if (subcommand == &cli_compile)
        compile_section(command, &words, bs_setting(asked->settings, "quiet"), diagnostics);
    else
        cli_perform(subcommand, &words, NULL, diagnostics);
    cli_add_diagnostics(printed, diagnostics);
}

static void show_command(void *context, const bs_command *command, const char *printed) {
    if (bs_setting(((const request *)context)->settings, "verbose")) {
        fputs("+", stdout);
        BS_EACH(char *, word, command->words)
            cli_print_word(*word);
        puts("");
        fflush(stdout);
    }
    fputs(printed, stderr);
}

static void print_sizes(const request *asked, const bs_build *build) {
    int width = (int)strlen("art");
    BS_EACH(const bs_size, size, build->sizes)
        width = BS_MAX(width, (int)strlen(size->name));
    if (build->runner.commands_run && build->game.art.count)
        printf("%-*s %8s %9s %12s\n", width, "art", "bytes", "routines", "most cycles");
    for (size_t i = 0; i < build->sizes.count && build->runner.commands_run; i++) {
        const bs_size *size = &build->sizes.at[i];
        printf("%-*s %8zu", width, size->name, size->bytes);
        if (size->routines)
            printf(" %9zu %12" PRId64, size->routines, size->slowest);
        if (size->room)
            printf(" of %zu (%zu%%)", size->room, size->bytes * 100 / size->room);
        puts("");
    }
    printf("%s/%s: %zu bytes%s.\n", asked->shown, bs_path_name(build->image), build->bytes,
           build->changed ? "" : ", unchanged");
    if (build->has_hand_in && build->changed)
        printf("%s/" BS_HAND_IN " has it all for the machine's own tools.\n", asked->shown);
    fflush(stdout);
}

// The game runs where the user is, so the manifest's own paths are made absolute.
static int start_game(const request *asked, const bs_build *build) {
    bs_settings settings = {0}, listed = {0};
    bs_add_listed_options(bs_find_section(&build->manifest, BS_RUN, ""), &listed);
    BS_EACH(char *, value, listed.values)
        if (bs_is_file(*value)) {
            char *absolute = bs_absolute_path(*value);
            free(*value);
            *value = absolute;
        }
    bs_settings_add_defaults(&settings, &asked->run_options);
    bs_settings_add_defaults(&settings, &listed);
    bs_strings words = {0};
    *BS_APPEND(words) = bs_program_path();
    bs_strings_add(&words, "run");
    *BS_APPEND(words) = bs_absolute_path(build->image);
    cli_spell(&cli_run, &settings, &words);
    int process = bs_start_program(&words, asked->started_in, false);
    bs_strings_free(&words);
    bs_settings_free(&settings);
    bs_settings_free(&listed);
    return process;
}

static void build_once(const request *asked, bs_diagnostics *diagnostics) {
    bs_build build = asked->given;
    bool good = bs_plan_build(&build, diagnostics);
    if (good && bs_setting(asked->settings, "missing")) {
        const bs_command *missing = bs_find_missing_program(&build.plan);
        if (missing)
            puts(missing->package);
    } else if (good && bs_run_build(&build, diagnostics)) {
        if (!bs_setting(asked->settings, "quiet"))
            print_sizes(asked, &build);
        int status = bs_setting(asked->settings, "run") ? bs_await_program(start_game(asked, &build)) : 0;
        if (status)
            bs_report(diagnostics, status <= BS_CHECK_FAILED ? (bs_status)status : BS_BAD_INPUT,
                      "the game was built, but its run failed.");
    }
    bs_build_free(&build);
}

static int64_t last_change(const bs_strings *paths) {
    int64_t last = 0, now = bs_now();
    BS_EACH(char *, path, *paths) {
        int64_t changed = bs_changed_at(*path);
        last = changed <= now ? BS_MAX(last, changed) : last;
    }
    return last;
}

// Ends only when it is interrupted. A build that fails leaves the last game running.
static void watch(const request *asked) {
    bs_strings watched = {0};
    int game = 0;
    for (bool first = true, failed = false;; first = false) {
        bs_build build = asked->given;
        bs_diagnostics diagnostics = {0};
        int64_t started = bs_now();
        bool good = bs_plan_build(&build, &diagnostics) && bs_run_build(&build, &diagnostics);
        if (good && (first || failed || build.changed) && !bs_setting(asked->settings, "quiet"))
            print_sizes(asked, &build);
        if (good && (!game || build.changed) && bs_setting(asked->settings, "run")) {
            bs_stop_program(game);
            game = start_game(asked, &build);
        }
        failed = !good;
        cli_print_diagnostics(&diagnostics);
        if (first)
            fputs("Watching for changes. Ctrl-C ends.\n", stderr);
        if (good) // the guesses that followed a failure are no longer needed
            bs_strings_free(&watched);
        bs_add_watched(&build, failed, &watched);

        bs_diagnostics_free(&diagnostics);
        bs_build_free(&build);
        while (last_change(&watched) <= started)
            bs_sleep(POLL_SECONDS);
        bs_sleep(POLL_SECONDS); // for the editor to finish writing
    }
}

// `first` is the first of the operands that came after --.
static bool read_run_options(const bs_strings *operands, size_t first, request *asked,
                             bs_diagnostics *diagnostics) {
    if (first == operands->count)
        return true;
    bs_strings words = {.at = operands->at + first, .count = operands->count - first}, others = {0};
    bool good = bs_setting(asked->settings, "run") &&
                cli_parse(&cli_run, &words, &asked->run_options, &others, diagnostics) && !others.count;
    bs_strings_free(&others);
    return good || bs_bad_usage(diagnostics, "name one game. Options after -- are for --run.");
}

static bool read_request(const bs_strings *operands, request *asked, bs_diagnostics *diagnostics) {
    const bs_settings *settings = asked->settings;
    bs_strings *strings = &asked->strings;
    bool named = operands->count && operands->at[0][0] != '-';
    if (!read_run_options(operands, named, asked, diagnostics))
        return false;
    const char *path = named ? operands->at[0] : BS_MANIFEST_NAME, *output = bs_setting(settings, "output");
    if (bs_is_folder(path))
        path = *BS_APPEND(*strings) = bs_join_path(path, BS_MANIFEST_NAME);
    if (!bs_is_file(path))
        return bs_bad_input(diagnostics, "%s: there is no such file. `blitsmith new` starts a game.", path);
    asked->started_in = *BS_APPEND(*strings) = bs_absolute_path(".");
    asked->shown =
        output ? output : bs_strings_add(strings, "%.*sbuild", (int)(bs_path_name(path) - path), path);
    asked->given = (bs_build){
        .path = bs_path_name(path),
        .output = output ? *BS_APPEND(*strings) = bs_absolute_path(output) : "build",
        .variant = bs_setting(settings, "variant"),
        .effort = bs_setting(settings, "effort"),
        .runner.host = {.perform = perform_command, .ran = show_command, .context = asked},
    };
    return bs_setting_number(settings, "effort", 0, BS_MOST_EFFORT, &(int){0}, diagnostics) &&
           bs_setting_number(settings, "threads", 1, 256, &asked->given.runner.threads, diagnostics) &&
           bs_enter_folder(*BS_APPEND(*strings) = bs_path_folder(path), diagnostics);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    request asked = {settings};
    if (read_request(operands, &asked, diagnostics)) {
        if (bs_setting(settings, "watch") && !bs_setting(settings, "missing"))
            watch(&asked);
        else
            build_once(&asked, diagnostics);
    }
    bs_settings_free(&asked.run_options);
    bs_strings_free(&asked.strings);
}

// No other program is started for the sake of a run.
static bool is_built_by_us_from(const bs_build *build, const char *source) {
    BS_EACH(const bs_command, command, build->plan.commands)
        if (command->package)
            return false;
    return build->game.sources.count && bs_same_file(build->game.sources.at[0], source);
}

char *cli_program_at(const char *path, bs_diagnostics *diagnostics) {
    bs_settings settings = {0};
    bs_settings_set(&settings, "quiet", "");
    request asked = {.settings = &settings};
    bs_strings operands = {0};
    *BS_APPEND(operands) = bs_path_folder(path);
    bs_diagnostics looking = {0}; // a folder that is no game's is no mistake
    char *program = bs_format("%s", path);
    if (read_request(&operands, &asked, &looking)) {
        bs_build build = asked.given;
        if (bs_plan_build(&build, &looking) && is_built_by_us_from(&build, bs_path_name(path))) {
            free(program);
            program = bs_run_build(&build, diagnostics) ? bs_join_path(operands.at[0], build.image) : NULL;
        }
        bs_build_free(&build);
        bs_enter_folder(asked.started_in, diagnostics);
    }
    bs_diagnostics_free(&looking);
    bs_strings_free(&operands);
    bs_strings_free(&asked.strings);
    bs_settings_free(&settings);
    return program;
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = options;
}

const cli_command cli_build = {
    "build", "build the game that a blitsmith.ini describes", "orwvq", list_options, print_help, run};
