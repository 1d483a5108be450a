// How a machine's games are put together. `blitsmith build` converts the art and the scores itself, and
// asks the machine's toolchain for the commands that make an image of those and the sources.
// Commands run in the manifest's folder, and only when their words or a file that they read have changed.
#pragma once

#include "base/file.h"
#include "base/settings.h"

// One [art] section.
typedef struct {
    const char *name, *place;
    const char *path, *figures; // its code, and its --json
    bs_settings options;        // the manifest's
    bs_settings chosen;         // the toolchain's, which count where the manifest is silent
} bs_art_file;

typedef struct {
    const char *name;   // the game's or the variant's
    const char *image;  // what the commands must make; its .sym, .elf and .lines are kept with it
    const char *work;   // the folder of that, for objects and the like
    const char *kit;    // the folder that holds bmp.c, iigs/ and the rest
    const char *sounds; // the converted scores, or NULL. What else the conversion wrote lies beside it
    const char *linker; // the game's own linker script, or NULL
    bool links_newlib;
    bool links_kit;     // false for a game that brings its own start-up
    bs_strings sources; // at least one
    BS_VECTOR(bs_art_file) art;
    bs_strings includes; // folders: the game's, the art's, the sounds', the kit's and the machine's kit's
    bs_strings defines;  // NAME or NAME=VALUE
    bs_strings flags;    // more words for the compiler
    bs_settings packing; // the manifest's values for the target's pack_options
} bs_game;

typedef struct {
    bs_strings words;    // the program first; "blitsmith" is this one
    const char *package; // Debian's, which has the program
    bs_strings reads, writes;
    bs_strings users_files; // those of `writes` that the manifest names, which are not the build's to remove
    const char *depfile;    // where the program lists what else it read, as a Make rule; or NULL
    int stage;              // it waits for earlier stages, and for commands that write what it reads
    const char *place;      // in the manifest, for messages; or NULL
    const char *empties;    // a folder to clear of the build's own files first; or NULL
    const char *stamp;      // where the runner remembers it; NULL: beside its first output
    bool includes;          // it looks for files in the game's include folders
    bool prints_result;     // what it prints is its first output
    bool links;             // it fails if the game does not fit the machine
} bs_command;

typedef struct {
    const char *label, *path;
    size_t room; // 0: not known
} bs_part;

typedef struct {
    BS_VECTOR(bs_command) commands;
    int stage;                // given to new commands
    BS_VECTOR(bs_part) parts; // the files whose sizes add up to the game's; if none, the image
    bs_strings beside;        // patterns, within the sounds' folder, of files that go beside the image
    bs_files files;           // for the build to write before the next commands run
    bs_strings strings;       // kept until the build ends
} bs_plan;

typedef struct {
    const char *art_extension;
    const char *sounds_file;
    const char *syntax; // of both; or NULL
} bs_formats;

typedef struct {
    const char *target;
    const char *extension; // of the image
    bool has_newlib;
    bs_formats (*formats)(const bs_game *game); // sees only the game's sources
    bool (*plan)(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics);

    // Fitting the game into the machine, in the order of their calls. Each may be NULL.
    // Fills `art->chosen` before the commands are planned.
    void (*choose_options)(const bs_game *game, bs_art_file *art);
    // Adds the commands that could not be planned until those of `plan` had run.
    bool (*plan_link)(const bs_game *game, bs_plan *plan, bs_diagnostics *diagnostics);
    // After the link, even one that failed, it may change what was chosen. True to have the game built again.
    bool (*choose_again)(bs_game *game);
    // Told of another program that failed. If what it printed shows that something did not fit, this reports
    // that in its place. It may also add advice as a warning.
    void (*explain)(const bs_game *game, const bs_command *command, const char *printed,
                    bs_diagnostics *diagnostics);

    // Adds the files of a folder that the machine's own tools can build the game in, if they need one. The
    // build adds those that go beside the image. May be NULL.
    void (*gather)(const bs_game *game, bs_files *files, bs_diagnostics *diagnostics);

    // Whether this program can run the machine's images, as a [check] must. NULL if it always can.
    bool (*can_run)(void);
    // Carries what a player saved in the image at `path` over to a new one. May be NULL.
    void (*keep_saves)(const char *path, bs_buffer *image);
} bs_toolchain;

// src/targets/NAME/toolchain.c defines bs_NAME_toolchain. NULL if it does not.
const bs_toolchain *bs_find_toolchain(const char *target);

// The command is good until the next is added. `words` are parted by blanks.
bs_command *bs_add_command(bs_plan *plan, const char *package, const char *words);

// Each adds `option`, unless it is NULL, and then one word.
void bs_pass(bs_command *command, const char *option, const char *word);
void bs_pass_input(bs_command *command, const char *option, const char *path);
void bs_pass_output(bs_command *command, const char *option, const char *path);
void bs_pass_each(bs_command *command, const char *option, const bs_strings *words);

// Adds the option and a depfile named after the command's first output.
void bs_pass_depfile(bs_plan *plan, bs_command *command, const char *option);

// Adds `blitsmith pack`, with the manifest's options for it. The caller passes what is to be packed.
bs_command *bs_add_pack_command(const bs_game *game, const char *target, bs_plan *plan);

// Adds `blitsmith lines`, which makes the image's line table of what a cross tool has decoded.
void bs_plan_lines(const bs_game *game, const char *decoded, bs_plan *plan);

// A path in the work folder that belongs to one source, even if two folders have a source of that name.
const char *bs_object_path(const bs_game *game, bs_plan *plan, const char *source);
bool bs_has_extension(const char *path, const char *extension);
// The N of the first "by N bytes" in what a linker printed, or 0.
int64_t bs_bytes_over(const char *printed);

// Keeps the strings.
void bs_plan_clear(bs_plan *plan);
void bs_plan_free(bs_plan *plan);

// ---- The two ways that several machines share ----

typedef struct {
    const char *prefix, *package; // "arm-none-eabi-", and "gcc-arm-none-eabi"
    const char *flags;            // for compiling, assembling and linking alike
    const char *kit_sources;      // patterns within the kit, parted by blanks
    const char *library_sources;  // likewise, but linked even without the kit; or NULL
    const char *linker;           // the script within the kit
    const char *libraries;        // words that end the link
} bs_gnu_tools;

// Compiles the sources and the kit, assembles the art and the sounds (unless those are a header), and links
// them, leaving out what is not used. Gives the ELF file's path, or NULL. The link's map lies beside it.
const char *bs_plan_gnu(const bs_game *game, const bs_gnu_tools *tools, bs_plan *plan,
                        bs_diagnostics *diagnostics);
void bs_plan_objcopy(const bs_gnu_tools *tools, const char *options, const char *elf, const char *output,
                     bs_plan *plan);

// Has `blitsmith asm` make the image of the game's one source, which includes all else.
bool bs_plan_assembly(const bs_game *game, const char *target, bs_plan *plan, bs_diagnostics *diagnostics);
