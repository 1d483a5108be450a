// Method. The compiler cuts a section's code into segments of at most a bank: NAME, NAME2, NAME3 and so on.
// Those that the kit's script lists stay where it says. Each of the others takes the first bank with room, in
// the manifest's order, so that a small game lies wholly in bank $02 and new art does not move the old. If
// that fails, they try again with the largest first, which packs more tightly.
//
// Art can go anywhere because all calls into it, and between its segments, are long.
#include "targets/iigs/toolchain_banks.h"

#include "base/text.h"

#include <ctype.h>
#include <jansson.h>

enum { BANK_BYTES = 0x10000, BLOCK_BYTES = 512, LONGEST_STEM = 24, LARGEST_TEXT = 1 << 24 };
enum { DISK_ROOM = 792 * 1024, NO_BANK = -1 };

typedef struct {
    const char *name;
    int64_t bytes;
    const bs_art_file *art; // the first section that may have made it; or NULL
    const char *area;       // where the script loads it; or NULL
    int bank;
} segment;

typedef struct {
    const bs_game *game;
    BS_VECTOR(segment) segments;
    bool declared[IIGS_LINKED_BANKS]; // the script has the area Bn
    bool reserved[IIGS_LINKED_BANKS]; // it has some other area there
    int64_t used[IIGS_LINKED_BANKS];
    bs_strings strings;
} layout;

void bs_iigs_choose_segment(const bs_game *game, bs_art_file *art) {
    char *stem = bs_format("ART_%.*s_BANK", LONGEST_STEM, art->name), *name = bs_symbol_from(stem);
    bs_settings_set(&art->chosen, "segment", game->linker ? "BANK2" : name); // a game's own script places all
    free(name);
    free(stem);
}

char *bs_iigs_sizes_path(const bs_game *game) {
    return bs_path_with_extension(game->image, ".segments");
}

static const char *segment_of(const bs_art_file *art) {
    const char *given = bs_setting(&art->options, "segment");
    return given ? given : bs_setting(&art->chosen, "segment");
}

static segment *find_segment(const layout *plan, const char *name) {
    BS_EACH(segment, each, plan->segments)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

// The n of "Bn" or "BANKn", or NO_BANK.
static int bank_named(const char *name, const char *prefix) {
    int64_t bank;
    bool good = bs_starts_with(name, prefix) && isdigit((unsigned char)name[strlen(prefix)]) &&
                bs_parse_number(name + strlen(prefix), &bank) && bank >= IIGS_FIRST_ART_BANK &&
                bank < IIGS_LINKED_BANKS;
    return good ? (int)bank : NO_BANK;
}

static const bs_art_file *maker_of(const bs_game *game, const char *name) {
    BS_EACH(const bs_art_file, art, game->art) {
        const char *stem = segment_of(art);
        if (bs_starts_with(name, stem) && !name[strlen(stem) + strspn(name + strlen(stem), "0123456789")])
            return art;
    }
    return NULL;
}

// Each object lists its segments as "    NAME:   123", after a line with its own path and one that says
// "Segment".
static void read_sizes(layout *plan, const char *sizes) {
    char *rest = bs_strings_add(&plan->strings, "%s", sizes);
    for (char *line; (line = bs_next_word(&rest, "\n"));) {
        const char *name = bs_starts_with(line, "    ") ? bs_next_word(&line, " :") : NULL;
        int64_t bytes;
        if (!name || !bs_parse_number(line + strspn(line, " :"), &bytes))
            continue;
        segment *known = find_segment(plan, name);
        if (known)
            known->bytes += bytes;
        else
            *BS_APPEND(plan->segments) =
                (segment){.name = name, .bytes = bytes, .art = maker_of(plan->game, name), .bank = NO_BANK};
    }
}

// An entry is "NAME: key = value, ...": a memory area if it has a `start`, and a segment if it has a `load`.
static void read_entry(layout *plan, char *entry) {
    static const char separators[] = " \t\n=,:";
    char *brace = strrchr(entry, '{'), *rest = brace ? brace + 1 : entry;
    const char *name = bs_next_word(&rest, separators);
    for (const char *key, *value;
         (key = bs_next_word(&rest, separators)) && (value = bs_next_word(&rest, separators));) {
        segment *listed = find_segment(plan, name);
        int64_t start;
        if (listed && bs_equal_ignoring_case(key, "load")) {
            listed->area = value;
            listed->bank = bank_named(value, "B");
        } else if (bs_equal_ignoring_case(key, "start") && bs_parse_number(value, &start) && start >= 0 &&
                   start / BANK_BYTES < IIGS_LINKED_BANKS) {
            int bank = (int)(start / BANK_BYTES);
            (bank_named(name, "B") == bank ? plan->declared : plan->reserved)[bank] = true;
        }
    }
}

static void read_script(layout *plan, const char *script) {
    char *rest = bs_strings_add(&plan->strings, "%s", script);
    for (char *comment = rest; (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
    for (char *entry; (entry = bs_next_word(&rest, ";"));)
        read_entry(plan, entry);
}

static void free_layout(layout *plan) {
    free(plan->segments.at);
    bs_strings_free(&plan->strings);
}

// ---- Placing ----

static bool is_pinned(const segment *each) {
    return each->area || bank_named(each->name, "BANK") != NO_BANK;
}

static bool is_movable(const segment *each) {
    return each->art && !is_pinned(each);
}

static int in_manifest_order(const void *first, const void *second) {
    const segment *a = first, *b = second;
    if (!a->art != !b->art)
        return a->art ? 1 : -1;
    return a->art == b->art ? strcmp(a->name, b->name) : a->art < b->art ? -1 : 1;
}

static int largest_first(const void *first, const void *second) {
    const segment *a = first, *b = second;
    return a->bytes == b->bytes ? in_manifest_order(a, b) : a->bytes > b->bytes ? -1 : 1;
}

// Gives the bytes that found no bank.
static int64_t fill_banks(layout *plan, int (*order)(const void *, const void *)) {
    if (plan->segments.at)
        qsort(plan->segments.at, plan->segments.count, sizeof(segment), order);
    memset(plan->used, 0, sizeof plan->used);
    BS_EACH(segment, each, plan->segments) {
        if (!each->area)
            each->bank = bank_named(each->name, "BANK");
        if (each->bank != NO_BANK)
            plan->used[each->bank] += each->bytes;
    }
    int64_t left_over = 0;
    BS_EACH(segment, each, plan->segments) {
        if (!is_movable(each))
            continue;
        int bank = IIGS_FIRST_ART_BANK;
        while (bank < IIGS_LINKED_BANKS &&
               (plan->reserved[bank] || plan->used[bank] + each->bytes > BANK_BYTES))
            bank++;
        if (bank < IIGS_LINKED_BANKS) {
            each->bank = bank;
            plan->used[bank] += each->bytes;
        } else {
            left_over += each->bytes;
        }
    }
    return left_over;
}

// ---- What cannot fit ----

// Several sections may share a segment, so their sizes come from their own figures.
static int64_t bytes_of_art(const bs_art_file *art) {
    bs_buffer text = bs_contents_of(art->figures, LARGEST_TEXT);
    json_t *figures = json_loads(bs_buffer_text(&text), 0, NULL);
    int64_t bytes = json_integer_value(json_object_get(figures, "bytes"));
    json_decref(figures);
    bs_buffer_free(&text);
    return bytes;
}

// Among the sections that are linked: all of them, or those that their `segment` holds in one bank.
static const bs_art_file *largest_art(const layout *plan, int bank, int64_t *most) {
    const bs_art_file *largest = NULL;
    *most = 0;
    BS_EACH(const bs_art_file, art, plan->game->art) {
        const segment *first = find_segment(plan, segment_of(art));
        int64_t bytes =
            first && (bank == NO_BANK || (is_pinned(first) && first->bank == bank)) ? bytes_of_art(art) : 0;
        if (bytes > *most) {
            *most = bytes;
            largest = art;
        }
    }
    return largest;
}

static bool refuse_bank(const layout *plan, int bank, bs_diagnostics *diagnostics) {
    int64_t most, over = plan->used[bank] - BANK_BYTES;
    const bs_art_file *art = largest_art(plan, bank, &most);
    if (art)
        return bs_bad_input(diagnostics,
                            "bank $%02X is %" PRId64
                            " bytes too small. The largest art there is [art %s], with %" PRId64
                            ". At %s, drop its segment = %s, and the build will find it room.",
                            bank, over, art->name, most, art->place, segment_of(art));
    return bs_bad_input(
        diagnostics,
        "bank $%02X is %" PRId64
        " bytes too small for the code and tables that must lie in it, such as those "
        "of KIT_PICTURES. Use fewer frames, or move your own code to another of BANK2 to BANK15.",
        bank, over);
}

static bool refuse_game(const layout *plan, const char *room, int64_t over, bs_diagnostics *diagnostics) {
    int64_t most;
    const bs_art_file *art = largest_art(plan, NO_BANK, &most);
    if (!art)
        return bs_bad_input(diagnostics, "the game is %" PRId64 " bytes too large for %s. Make it smaller.",
                            over, room);
    char *cure = most > 2 * over
                     ? bs_format("max-bytes = %" PRId64 " or optimize = size", most - over)
                     : bs_format("optimize = size, aligned = yes or fewer frames, and the others too");
    bs_report(diagnostics, BS_BAD_INPUT,
              "the game is %" PRId64 " bytes too large for %s. The largest art is [art %s], with %" PRId64
              ". At %s, give it %s.",
              over, room, art->name, most, art->place, cure);
    free(cure);
    return false;
}

static bool check_room(const layout *plan, int64_t left_over, bs_diagnostics *diagnostics) {
    int64_t on_disk = left_over;
    for (int bank = IIGS_FIRST_ART_BANK; bank < IIGS_LINKED_BANKS; bank++) {
        if (plan->used[bank] > BANK_BYTES)
            return refuse_bank(plan, bank, diagnostics);
        on_disk += (plan->used[bank] + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    }
    BS_EACH(const segment, each,
            plan->segments) // bank $00, but for C's library, whose size only the link tells
        if (each->area && strcmp(each->area, "MAIN") == 0 && strcmp(each->name, "BSS") != 0)
            on_disk += each->bytes;
    if (on_disk - DISK_ROOM > left_over)
        return refuse_game(plan, "an 800 KB disk", on_disk - DISK_ROOM, diagnostics);
    return !left_over || refuse_game(plan, "the banks of a 1 MB IIGS", left_over, diagnostics);
}

static void complete_script(const layout *plan, bs_buffer *script, bool written[IIGS_LINKED_BANKS]) {
    bs_buffer_printf(script, "\n# Added by `blitsmith build`, which places the art.\nMEMORY {\n");
    for (int bank = IIGS_FIRST_ART_BANK; bank < IIGS_LINKED_BANKS; bank++) {
        written[bank] = plan->declared[bank] || !plan->reserved[bank];
        if (written[bank] && !plan->declared[bank])
            bs_buffer_printf(script, "    B%d: start = $%02X0000, size = $10000, file = \"%%O.%d\";\n", bank,
                             bank, bank);
    }
    bs_buffer_printf(script, "}\nSEGMENTS {\n");
    BS_EACH(const segment, each, plan->segments)
        if (!each->area && each->bank != NO_BANK)
            bs_buffer_printf(script, "    %s: load = B%d, type = rw;\n", each->name, each->bank);
    bs_buffer_printf(script, "}\n");
}

bool bs_iigs_place_art(const bs_game *game, const char *sizes, bs_buffer *script,
                       bool written[IIGS_LINKED_BANKS], bs_diagnostics *diagnostics) {
    layout plan = {.game = game};
    read_sizes(&plan, sizes);
    read_script(&plan, bs_buffer_text(script));
    int64_t left_over = fill_banks(&plan, in_manifest_order);
    if (left_over)
        left_over = fill_banks(&plan, largest_first);
    bool good = check_room(&plan, left_over, diagnostics);
    if (good)
        complete_script(&plan, script, written);
    free_layout(&plan);
    return good;
}

// The banks were checked before the link, so what is left is bank $00, or a game's own script.
void bs_iigs_explain_link(const bs_game *game, const bs_command *command, const char *printed,
                          bs_diagnostics *diagnostics) {
    const char *complaint = strstr(printed, "overflows memory area");
    if (!command->links || !complaint || game->linker || !strstr(complaint, "MAIN"))
        return;
    char *path = bs_iigs_sizes_path(game);
    bs_buffer sizes = bs_contents_of(path, LARGEST_TEXT);
    layout plan = {.game = game};
    read_sizes(&plan, bs_buffer_text(&sizes));
    static const char *const in_bank_0[][2] = {
        {"CODE", "code"}, {"RODATA", "constants"}, {"DATA", "initialised variables"}, {"BSS", "variables"}};
    const char *largest = "";
    int64_t most = 0;
    for (size_t i = 0; i < BS_COUNT(in_bank_0); i++) {
        const segment *each = find_segment(&plan, in_bank_0[i][0]);
        if (each && each->bytes > most) {
            most = each->bytes;
            largest = in_bank_0[i][1];
        }
    }
    bs_report(diagnostics, BS_BAD_INPUT,
              "bank $00, where C lives, is at least %" PRId64
              " bytes too small. The largest part is its %s, with %" PRId64
              ". Make that smaller, or keep tables in assembly, in one of the segments BANK2 to BANK15.",
              bs_bytes_over(complaint), largest, most);
    free_layout(&plan);
    bs_buffer_free(&sizes);
    free(path);
}
