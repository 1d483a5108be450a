// The cache of searches may change how long a compilation takes, and nothing else.
#include "base/folder.h"
#include "support/support.h"
#include "targets/cache.h"

static const char *const targets[] = {"iigs", "gba", "easy68k"};

// Six frames of 8x8 that differ. With `edited`, one pixel of the fourth is clear.
static void save_sheet(bool edited) {
    bs_picture sheet = random_sprite(&(bs_random){7}, 48, 8);
    for (int x = 0; x < 16; x++) // every colour is met in the first frames, so no edit changes their order
        sheet.indices[x % 8 + x / 8 * 48] = (uint8_t)x;
    sheet.indices[4 * 48 + 27] = edited ? 16 : 4;
    save_picture("sheet.png", &sheet);
    bs_picture_free(&sheet);
}

static void compile(const char *target, const char *output, const char *more) {
    succeed("mkdir -p %s && blitsmith compile -t %s sheet.png --frame 8x8 --effort 1 -o %s/o.s --json "
            "%s/o.json %s",
            output, target, output, output, more);
}

static void assert_as_without_cache(const char *target) {
    compile(target, "plain", "");
    compile(target, "cached", "--cache kept");
    succeed("diff -r plain cached && rm -r plain cached");
}

static size_t entries(void) {
    bs_strings names = bs_list_folder("kept");
    size_t count = names.count;
    bs_strings_free(&names);
    return count;
}

static int rewritten(void) {
    return (int)strtol(succeed("find kept -type f -newer stamp | wc -l"), NULL, 10);
}

TEST(an_edit_searches_only_its_own_frame_again) {
    for (size_t i = 0; i < BS_COUNT(targets); i++) {
        save_sheet(false);
        assert_as_without_cache(targets[i]);
        size_t all = entries();
        assert_true(all >= 6);
        succeed("touch -d '2 minutes ago' kept/* && touch -d '1 minute ago' stamp");
        assert_as_without_cache(targets[i]);
        assert_in_range(rewritten(), 0, 1); // the note of the palette
        save_sheet(true);
        assert_as_without_cache(targets[i]);
        if (entries() == all || entries() - all > all / 4)
            fail_msg("%s: %zu searches on top of %zu", targets[i], entries() - all, all);
        succeed("rm -r kept");
    }
}

TEST(a_damaged_cache_costs_only_time) {
    static const char *const damages[] = {"truncate -s 0 $f", "truncate -s -1 $f",
                                          "printf x | dd of=$f bs=1 seek=40 conv=notrunc status=none",
                                          "cp $(ls kept/* | head -1) spare && cp spare $f"};
    save_sheet(false);
    for (size_t i = 0; i < BS_COUNT(targets); i++) {
        compile(targets[i], "first", "--cache kept");
        for (size_t damage = 0; damage < BS_COUNT(damages); damage++) {
            succeed("for f in kept/*; do %s; done", damages[damage]);
            compile(targets[i], "again", "--cache kept");
            succeed("diff -r first again");
        }
        succeed("rm -r kept first again");
    }
}

static void search_wrongly(const void *context, bs_buffer *bytes) {
    (void)context;
    bs_buffer_extend(bytes, 5); // costs nothing, and has no instructions
}

static bool take_anything(const void *context, bs_reader *bytes, void *result) {
    (void)context, (void)bytes, (void)result;
    return true;
}

// A whole entry with wrong code in it, as a fault in an earlier build could have left.
TEST(what_comes_from_the_cache_is_proved_again) {
    save_sprite("dot.png", "12", true);
    succeed("blitsmith compile -t iigs dot.png --aligned --effort 0 -o right.s --cache honest");
    bs_diagnostics diagnostics = {0};
    bs_cache *cache = bs_open_cache("kept", &diagnostics);
    bs_buffer key = {0};
    bs_buffer_printf(&key, "iigs body 0 0 1 1 1");
    bs_buffer_add(&key, (int32_t[]){1, 1, 0}, 3 * sizeof(int32_t));
    bs_buffer_add(&key, "\x00\x12\x00", 3);
    bs_cached(cache, &key, &(bs_search){.search = search_wrongly, .unpack = take_anything}, NULL);
    bs_close_cache(cache, &diagnostics);
    bs_buffer_free(&key);
    const char *entry = succeed("ls kept | tr -d '\\n'");
    assert_true(exists(text("honest/%s", entry))); // so it is the very entry that will be read

    succeed("blitsmith compile -t iigs dot.png --aligned --effort 0 -o again.s --cache kept");
    assert_same_file("right.s", "again.s");
    assert_same_file(text("honest/%s", entry), text("kept/%s", entry));
    succeed("rm -r kept");
}

TEST(a_change_that_reorders_the_palette_is_reported) {
    static const char command[] =
        "blitsmith compile -t iigs edges.png --effort 1 -o edges.s --cache kept %s 2>&1";
    save_sprite("edges.png", ".1.1.1.1.1.1 .2.2.2.2.... 333344445555", false);
    assert_null(strstr(succeed(command, "--write-palette fixed.hex"), "warning"));
    save_sprite("edges.png", ".1.1.1.1.1.1 .2.2.2.2.... 333344445554", false);
    assert_null(strstr(succeed(command, ""), "warning"));
    save_sprite("edges.png", ".3.3.3.3.3.3 .4.4.4.4.... 111122225555", false);
    assert_contains(succeed(command, ""), "to other palette indices");
    assert_null(strstr(succeed(command, "--palette fixed.hex"), "warning"));
}

RUN_TESTS(CASE(an_edit_searches_only_its_own_frame_again), CASE(a_damaged_cache_costs_only_time),
          CASE(what_comes_from_the_cache_is_proved_again),
          CASE(a_change_that_reorders_the_palette_is_reported))
