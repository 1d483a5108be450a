// The HTML reports, opened in headless Chromium and driven by report_probe.js.
#include "project/job.h"
#include "support/support.h"

#include <math.h>

static const json_t *open_page(const char *path) {
    write_text("probed.html", text("%s<script>%s</script>", read_text(path),
                                   read_text(SOURCE_DIR "/tests/report_probe.js")));
    // No name resolves, so neither the page nor the browser reaches a network.
    succeed("HOME=\"$PWD\" timeout 120 chromium --headless --no-sandbox --disable-gpu "
            "--disable-background-networking "
            "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=browser "
            "--window-size=1000,1000 --dump-dom probed.html >dom.html && sed -n 's/^SEEN //p' dom.html "
            ">seen.json");
    const json_t *seen = read_json("seen.json"), *error = json_object_get(seen, "error");
    if (error)
        fail_msg("%s: %s", path, json_string_value(error));
    assert_int_equal(json_integer_value(json_object_get(seen, "fetched")), 0);
    assert_int_equal(json_figure(seen, "overflow", NULL), 0); // at a phone's width
    return seen;
}

static double number(const json_t *object, const char *key) {
    return json_figure(object, key, NULL);
}

static const char *string(const json_t *object, const char *key) {
    assert_true(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

static void assert_shows(const json_t *pixels, const char *path) {
    bs_picture expected = load_picture(path), shown = bs_picture_new(expected.width, expected.height);
    assert_int_equal(json_array_size(pixels), bs_picture_pixels(&expected));
    for (size_t i = 0; i < json_array_size(pixels); i++) {
        uint32_t rgb = (uint32_t)json_integer_value(json_array_get(pixels, i));
        bool is_backdrop = rgb == 0x3A3F4D || rgb == 0x474D5E;
        shown.pixels[i] = is_backdrop ? 0 : BS_OPAQUE | rgb;
    }
    assert_same_picture(&expected, &shown, "report", 0);
    bs_picture_free(&expected);
    bs_picture_free(&shown);
}

TEST(each_targets_art_can_be_stepped_through) {
    static const char name[] = "<!--<script>\"caf\xC3\xA9\" & co";
    for (const bs_target *const *each = bs_targets; *each; each++) {
        const bs_target *target = *each;
        bool takes_bitmaps = bs_find_option(target, "palette");
        print_message("%s\n", target->name);
        if (takes_bitmaps)
            succeed("cp '" SOURCE_DIR "/samples/slime.png' '%s'", name);
        else
            write_text(name, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><path "
                             "fill='none' stroke='white' "
                             "d='M10 10H60V40H10ZM20 70L50 90L80 60M90 10V30'/></svg>");
        succeed("blitsmith compile -t %s '%s' --effort 1 --report art.html --json art.json --preview art.png",
                target->name, name);
        const json_t *seen = open_page("art.html"),
                     *routines = json_object_get(read_json("art.json"), "routines");
        assert_string_equal(string(seen, "title"), name);
        assert_int_equal(number(seen, "rows"), json_array_size(routines));
        assert_int_equal(number(seen, "cost"),
                         number(json_array_get(routines, 0), target->unit ? target->unit : "cycles"));
        assert_int_equal(number(seen, "stages"), 3);
        assert_true(json_is_true(json_object_get(seen, "clickedStepDrew")));
        assert_int_equal(number(seen, "idleTips"), 0);
        assert_true(json_is_false(json_object_get(seen, "focusChose")));
        assert_true(json_is_true(json_object_get(seen, "endChoseLast")));
        assert_int_equal(number(seen, "keyedStep"), 2);
        assert_int_equal(number(seen, "cutOff"), 0);
        if (takes_bitmaps)
            assert_shows(json_object_get(seen, "pixels"), "art.png");
        else
            assert_true(json_is_true(json_object_get(seen, "hasDarkMoves")));
    }
}

TEST(gba_copies_have_a_plain_cost_too) {
    succeed("blitsmith compile -t gba '" SOURCE_DIR "/samples/slime.png' --save --effort 0 --json art.json");
    const json_t *routines = json_object_get(read_json("art.json"), "routines");
    assert_true(json_array_size(routines) >= 3);
    for (size_t i = 0; i < json_array_size(routines); i++)
        assert_true(number(json_array_get(routines, i), "gain") > 1);
}

TEST(a_run_shows_its_frames_and_the_worst) {
    succeed("blitsmith profile '" BUILD_DIR
            "/games/rocks/rocks.po' --frames 160 --report run.html --json run.json");
    const json_t *seen = open_page("run.html"), *run = read_json("run.json"),
                 *work = json_object_get(run, "work");
    assert_string_equal(string(seen, "worst"), text("The worst frame: %.0f", number(work, "max_frame")));
    assert_int_equal(number(seen, "pictureWidth"), 320);
    assert_in_range(number(seen, "breakdown"), number(work, "max") - 9, number(work, "max") + 9); // rounding
    assert_contains(string(seen, "pointed"), "Frame 159: ");
    assert_true(number(seen, "chartFilled") > 0.9);
    const json_t *symbols = json_object_get(run, "symbols"), *busiest = json_array_get(symbols, 0);
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (number(json_array_get(symbols, i), "calls") > number(busiest, "calls"))
            busiest = json_array_get(symbols, i);
    assert_string_equal(string(seen, "mostCalled"), string(busiest, "name"));
    assert_true(fabs(number(seen, "callsAFrame") - number(busiest, "calls") / number(run, "passes")) < 0.006);
    assert_string_equal(string(seen, "sorted"), "calls descending");
    assert_in_range(number(seen, "found"), 1, json_array_size(symbols) / 2);
    assert_contains(string(seen, "keyed"), text("Frame %.0f: ", number(run, "first_frame")));
    assert_true(number(seen, "flameBefore") < 0.5);
    assert_true(number(seen, "flameAfter") > 0.99);
}

TEST(a_map_shows_where_it_is_dear) {
    bs_picture picture = bs_picture_new(256, 32); // plain, but for stripes from x = 160 to 191
    for (int i = 0; i < 256 * 32; i++)
        picture.pixels[i] = BS_OPAQUE | test_colour(i % 256 / 32 == 5 ? 1 + i % 256 % 3 : 0);
    save_picture("stripes.png", &picture);
    bs_picture_free(&picture);
    succeed("blitsmith compile -t iigs stripes.png --map --view 64x32 --scroll 2,0 --scroll -2,0 --report "
            "map.html");
    const json_t *seen = open_page("map.html");
    assert_int_equal(number(seen, "pictureWidth"), 256);
    assert_int_equal(number(seen, "plain"), 0);
    assert_true(number(seen, "striped") > 200);
    assert_in_range(number(seen, "framed"), 112, 176);
    assert_contains(string(seen, "pointed"), "The step to 19");
    assert_string_equal(string(seen, "second"), "STRIPES_LEFT2");
}

RUN_TESTS(CASE(gba_copies_have_a_plain_cost_too), CASE(a_map_shows_where_it_is_dear),
          CASE(each_targets_art_can_be_stepped_through), CASE(a_run_shows_its_frames_and_the_worst))
