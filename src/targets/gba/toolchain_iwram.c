// Method. The link's map tells how much IWRAM all else takes: variables, the game's own fast code, and
// sections that set `iwram`. Each other section's figures list its claims (so many bytes would save so many
// cycles) in the order in which its compiler grants them. If every section can have what it takes by default,
// it does, and the rest is left to the stack. If not, the claims of all are granted best first, while they
// fit.
//
// Invariant: neither the room nor the claims depend on the shares that were tried. So a second attempt
// settles it, and a game comes out the same whatever was built before.
#include "targets/gba/toolchain_iwram.h"

#include "base/text.h"

#include <jansson.h>

enum { IWRAM_START = 0x03000000, EWRAM_START = 0x02000000, ROM_START = 0x08000000, AREA_SHIFT = 24 };
enum {
    MOST_ROOM = 32768 - 256 - 2048, // the BIOS has the top, and the stack what is below it
    DEFAULT_SHARE = 16384,
    LINKERS_OWN = 128, // its padding, and the stubs for calls out of IWRAM
    LARGEST_MAP = 1 << 27,
    MOST_WORDS = 4,
};

// ---- The link's map ----

typedef struct {
    const char *section, *object;
    int64_t address, bytes;
} piece;

typedef struct {
    bs_buffer text;
    int64_t iwram_bytes; // 0 if the script has no such region
    BS_VECTOR(piece) pieces;
} link_map;

// The last word is the rest of the line, since an object's path may have blanks.
static int split_line(char *line, const char **words, int wanted) {
    int count = 0;
    while (count < wanted - 1 && (words[count] = bs_next_word(&line, " ")))
        count++;
    words[count] = line + strspn(line, " ");
    return count + (*words[count] != 0);
}

// A piece is " .section ADDRESS SIZE OBJECT", with the section on a line of its own if its name is long.
static link_map read_map(const bs_game *game) {
    char *path = bs_path_with_extension(game->image, ".map");
    link_map map = {.text = bs_contents_of(path, LARGEST_MAP)};
    free(path);
    char *rest = strstr((char *)map.text.data, "Memory Configuration");
    const char *pending = NULL;
    for (char *line; rest && (line = bs_next_word(&rest, "\r\n"));) {
        const char *words[MOST_WORDS] = {pending};
        bool is_region = line[0] != ' ', is_piece = pending || (line[0] == ' ' && strchr(".C", line[1]));
        int count =
            pending ? 1 + split_line(line, words + 1, MOST_WORDS - 1) : split_line(line, words, MOST_WORDS);
        pending = is_piece && count == 1 && !pending ? words[0] : NULL;
        int64_t address, bytes;
        if (count < 3 || !bs_parse_number(words[1], &address) || !bs_parse_number(words[2], &bytes))
            continue;
        if (is_region && words[0][0] != '.' && address == IWRAM_START)
            map.iwram_bytes = bytes;
        else if (is_piece && count == MOST_WORDS && bytes)
            *BS_APPEND(map.pieces) =
                (piece){.section = words[0], .object = words[3], .address = address, .bytes = bytes};
    }
    return map;
}

static void free_map(link_map *map) {
    bs_buffer_free(&map->text);
    free(map->pieces.at);
}

static bool lies_in(const piece *each, int64_t start) {
    return each->address >> AREA_SHIFT == start >> AREA_SHIFT;
}

// NULL for a piece of the game's own code or of the kit.
static bs_art_file *art_of(const bs_game *game, const piece *each) {
    const char *name = bs_path_name(each->object);
    BS_EACH(bs_art_file, art, game->art) {
        const char *source = bs_path_name(art->path);
        if (!bs_starts_with(name, source))
            continue;
        bs_plan names = {0};
        bool same = strcmp(name, bs_path_name(bs_object_path(game, &names, art->path))) == 0;
        bs_plan_free(&names);
        if (same)
            return art;
    }
    return NULL;
}

// ---- Sharing ----

typedef struct {
    bs_art_file *art;
    json_t *figures;
    const json_t *claims;
    size_t next; // the first claim that has had no answer
    int64_t share;
    bool linked;
} claimant;

typedef BS_VECTOR(claimant) claimant_list;

static int64_t number_in(const json_t *object, const char *key) {
    return (int64_t)json_number_value(json_object_get(object, key));
}

static const json_t *fast_memory(const json_t *figures) {
    return json_object_get(figures, "fast_memory");
}

static json_t *load_figures(const bs_art_file *art) {
    bs_buffer text = bs_contents_of(art->figures, LARGEST_MAP);
    json_t *figures = json_loads(bs_buffer_text(&text), 0, NULL);
    bs_buffer_free(&text);
    return figures;
}

static void set_limit(bs_art_file *art, int64_t limit) {
    char *text = bs_format("%" PRId64, limit);
    bs_settings_free(&art->chosen);
    if (limit != DEFAULT_SHARE)
        bs_settings_set(&art->chosen, "iwram", text);
    free(text);
}

void bs_gba_recall_share(const bs_game *game, bs_art_file *art) {
    (void)game;
    json_t *figures = load_figures(art);
    int64_t limit = number_in(fast_memory(figures), "limit");
    if (fast_memory(figures) && limit >= 0 && limit <= MOST_ROOM)
        set_limit(art, limit);
    json_decref(figures);
}

static claimant_list list_claimants(const bs_game *game) {
    claimant_list claimants = {0};
    BS_EACH(bs_art_file, art, game->art) {
        json_t *figures = bs_setting(&art->options, "iwram") ? NULL : load_figures(art);
        const json_t *claims = json_object_get(fast_memory(figures), "claims");
        if (claims)
            *BS_APPEND(claimants) = (claimant){.art = art, .figures = figures, .claims = claims};
        else
            json_decref(figures);
    }
    return claimants;
}

// Also finds which claimants the game uses at all.
static int64_t measure_room(const bs_game *game, const link_map *map, const claimant_list *claimants) {
    int64_t room = BS_MIN(map->iwram_bytes, MOST_ROOM);
    BS_EACH(const piece, each, map->pieces) {
        const bs_art_file *art = art_of(game, each);
        bool is_claimed = false;
        BS_EACH(claimant, other, *claimants)
            if (other->art == art && each->address >= EWRAM_START) {
                other->linked = true;
                is_claimed = bs_starts_with(each->section, ".iwram");
            }
        if (lies_in(each, IWRAM_START) && !is_claimed && !strstr(each->section, "__stub"))
            room -= (each->bytes + 3) / 4 * 4;
    }
    return room;
}

static double gain_a_byte(const claimant *each) {
    const json_t *claim = json_array_get(each->claims, each->next);
    return json_number_value(json_object_get(claim, "gain")) / (double)BS_MAX(number_in(claim, "bytes"), 1);
}

// Sets the shares, and gives the room that is left.
static int64_t grant_claims(const claimant_list *claimants, int64_t room) {
    BS_EACH(claimant, each, *claimants) {
        each->next = 0;
        each->share = 0;
    }
    for (;;) {
        claimant *best = NULL;
        BS_EACH(claimant, each, *claimants)
            if (each->linked && each->next < json_array_size(each->claims) &&
                (!best || gain_a_byte(each) > gain_a_byte(best)))
                best = each;
        if (!best)
            return room;
        int64_t bytes = number_in(json_array_get(best->claims, best->next), "bytes");
        best->next++;
        if (bytes <= room) {
            best->share += bytes;
            room -= bytes;
        }
    }
}

static bool grant_defaults(const claimant_list *claimants, int64_t room) {
    BS_EACH(claimant, each, *claimants) {
        grant_claims(&(claimant_list){.at = each, .count = 1}, DEFAULT_SHARE);
        room -= each->share;
    }
    return room >= 0;
}

bool bs_gba_share_iwram(bs_game *game) {
    link_map map = read_map(game);
    claimant_list claimants = list_claimants(game);
    int64_t room = measure_room(game, &map, &claimants) - LINKERS_OWN;
    bool has_defaults = !map.iwram_bytes || grant_defaults(&claimants, room);
    // What is left over is too little for any claim that was refused. So every limit may include it, and then
    // most small edits of the art find their limit still right.
    int64_t spare = has_defaults ? 0 : grant_claims(&claimants, BS_MAX(room, 0));
    bool again = false;
    BS_EACH(claimant, each, claimants) {
        const json_t *figures = fast_memory(each->figures);
        if (each->linked && map.iwram_bytes && number_in(figures, "used") != each->share) {
            int64_t limit = has_defaults ? DEFAULT_SHARE : each->share + spare;
            again |= limit != number_in(figures, "limit");
            set_limit(each->art, limit);
        }
        json_decref(each->figures);
    }
    free(claimants.at);
    free_map(&map);
    return again;
}

// ---- What cannot fit ----

// Art counts by its section, and all else by its variable or function. Newly allocated.
static char *describe_largest(const bs_game *game, int64_t start, int64_t over, const char *advice) {
    link_map map = read_map(game);
    int64_t *of_art = bs_alloc(game->art.count, sizeof *of_art), most = 0;
    const piece *largest = NULL;
    BS_EACH(const piece, each, map.pieces) {
        const bs_art_file *art = art_of(game, each);
        if (!lies_in(each, start))
            continue;
        if (art)
            of_art[art - game->art.at] += each->bytes;
        int64_t bytes = art ? of_art[art - game->art.at] : each->bytes;
        if (bytes > most) {
            most = bytes;
            largest = each;
        }
    }
    const bs_art_file *art = largest ? art_of(game, largest) : NULL;
    const char *given = art ? bs_setting(&art->options, "iwram") : NULL;
    char *text;
    if (art && start == IWRAM_START && given)
        text = bs_format("The largest part is [art %s], with %" PRId64
                         ". At %s, drop its iwram = %s so that it shares "
                         "what is left, or give it iwram = %" PRId64 ".",
                         art->name, most, art->place, given, BS_MAX(most - over, 0));
    else if (art)
        text = bs_format("The largest part is [art %s], with %" PRId64 ". At %s, give it %s = %" PRId64 ".",
                         art->name, most, art->place, start == IWRAM_START ? "iwram" : "max-bytes",
                         BS_MAX(most - over, 0));
    else if (largest)
        text = bs_format("The largest part is %s of %s, with %" PRId64 ". %s", largest->section,
                         bs_path_name(largest->object), most, advice);
    else
        text = bs_format("%s", advice);
    free(of_art);
    free_map(&map);
    return text;
}

void bs_gba_explain_link(const bs_game *game, const char *printed, bs_diagnostics *diagnostics) {
    static const struct {
        const char *complaint, *name;
        int64_t start;
        const char *advice;
    } memories[] = {
        {"iwram' overflowed", "IWRAM", IWRAM_START,
         "Declare a large variable with __attribute__((section(\".sbss\"))), which is EWRAM, or make it "
         "const."},
        {"ewram' overflowed", "EWRAM", EWRAM_START,
         "Make it smaller, or const, which stays in the cartridge."},
        {"rom' overflowed", "the cartridge", ROM_START, "Make it smaller."},
    };
    for (size_t i = 0; i < BS_COUNT(memories); i++) {
        const char *complaint = strstr(printed, memories[i].complaint);
        if (!complaint)
            continue;
        int64_t over = bs_bytes_over(complaint);
        char *largest = describe_largest(game, memories[i].start, over, memories[i].advice);
        bs_report(diagnostics, BS_BAD_INPUT, "%s is %" PRId64 " bytes too small for the game. %s",
                  memories[i].name, over, largest);
        free(largest);
    }
}
