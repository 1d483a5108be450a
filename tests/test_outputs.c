// No command loses a file of the user's, or an option, and what can be refused is refused before the search.
#include "blitsmith/blitsmith.h"
#include "support/support.h"

#define QUICK " --effort 0 --quiet "
#define NOT_OURS ": Blitsmith did not write this file"

static void start_afresh(void) {
    succeed("rm -rf ./*");
    save_sprite("ship.png", "12 21", true);
    write_text("ship.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                           "<path stroke='white' d='M1 1H5'/></svg>");
    write_text("ship.score", "sound zap voice square c5/8\n");
    write_text("ship.X68", " ORG $1000\nstart SIMHALT\n END start\n");
}

static void edit_inputs(void) {
    save_sprite("ship.png", "123 321 111", true);
    succeed("sed -i 's/H5/H5V7/' ship.svg && sed -i 's,c5/8,e5/4,' ship.score && sed -i 's/^start/ NOP\\n&/' "
            "ship.X68");
}

static const struct {
    const char *command, *output, *side;
} side_outputs[] = {
    {"compile -t gba ship.png" QUICK, "ship.s", "ship.h"},
    {"compile -t easy68k ship.png" QUICK, "ship.s", "ship.h"},
    {"compile -t iigs ship.png" QUICK, "ship.bin", "ship.sym"},
    {"compile -t vectrex ship.svg --sprite" QUICK, "ship.bin", "ship.sym"},
    {"score -t gba ship.score", "sounds.s", "sounds.h"},
    {"score -t easy68k ship.score", "sounds.s", "sounds.h"},
    {"score -t easy68k ship.score", "sounds.X68", "zap.wav"},
    {"asm ship.X68", "ship.S68", "ship.sym"},
};

TEST(a_side_output_replaces_only_our_own) {
    static const char *const users[] = {"struct ship; // wraps what was Compiled by Blitsmith\n",
                                        "SCREEN = $E12000\n"};
    for (size_t i = 0; i < BS_COUNT(side_outputs); i++) {
        const char *side = side_outputs[i].side, *output = side_outputs[i].output;
        const char *command = text("blitsmith %s -o %s", side_outputs[i].command, output);
        start_afresh();
        for (size_t j = 0; j < BS_COUNT(users); j++) {
            write_text(side, users[j]);
            expect_failure(shell("%s", command), 1, text("%s" NOT_OURS, side));
            assert_string_equal(read_text(side), users[j]);
            assert_false(exists(output));
        }
        succeed("rm %s && ln -s nowhere %s", side, side);
        expect_failure(shell("%s", command), 1, NOT_OURS);
        succeed("rm %s && %s && cp %s first", side, command, output);
        edit_inputs();
        succeed("%s && ! cmp first %s && rm %s && %s", command, output, output, command);
        write_text(side, users[0]); // beside our own output, too
        expect_failure(shell("%s", command), 1, NOT_OURS);
    }
}

TEST(our_symbols_are_known_after_the_image_is_removed_and_the_labels_change) {
    start_afresh();
    succeed("blitsmith asm ship.X68 -o ship.S68 && rm ship.S68 && sed -i s/start/begin/ ship.X68");
    succeed("blitsmith asm ship.X68 -o ship.S68 && grep -i begin ship.sym");
    succeed("rm ship.S68 ship.lines && sed -i s/begin/entry/ ship.X68");
    expect_failure(shell("blitsmith asm ship.X68 -o ship.S68"), 1, "ship.sym" NOT_OURS);
}

TEST(a_recording_in_our_format_is_not_ours) {
    start_afresh();
    write_text("long.score", "sound zap voice square c5/1 d e f\n");
    succeed("mkdir other && blitsmith score -t easy68k long.score -o other/sounds.X68 && "
            "blitsmith score -t easy68k ship.score -o sounds.X68 && cp other/zap.wav .");
    expect_failure(shell("blitsmith score -t easy68k ship.score -o sounds.X68"), 1, "zap.wav" NOT_OURS);
    assert_same_file("zap.wav", "other/zap.wav");
}

TEST(nothing_is_written_beside_a_device) {
    start_afresh();
    succeed("ln -s /dev/null null.s && blitsmith compile -t gba ship.png -o null.s" QUICK);
    assert_false(exists("null.h"));
}

static void count_progress(void *reports, const char *stage, size_t done, size_t total) {
    (void)stage;
    (void)done;
    (void)total;
    ++*(int *)reports;
}

TEST(bad_paths_are_refused_before_the_search) {
    static const char *const cases[][4] = {
        {"iigs", "output", "nowhere/o.s", "nowhere/o.s: cannot be written"},
        {"iigs", "demo", "folder", "folder: cannot be written"},
        {"iigs", "report", "ship.png/a.html", "cannot be written"},
        {"iigs", "preview", "./ship.png", "is an input"},
        {"iigs", "output", "folder/../out.json", "two outputs"},
        {"iigs", "output", "mine.bin", "mine.sym" NOT_OURS},
        {"gba", "output", "mine.s", "mine.h" NOT_OURS},
        {"easy68k", "output", "mine.s", "mine.h" NOT_OURS},
    };
    start_afresh();
    succeed("mkdir folder && echo mine >mine.h && echo mine >mine.sym");
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        int reports = 0;
        bs_job *job = bs_job_new();
        bs_job_add_input(job, "ship.png");
        bs_job_set(job, "target", cases[i][0]);
        bs_job_set(job, "json", "out.json");
        bs_job_set(job, cases[i][1], cases[i][2]);
        bs_job_on_progress(job, count_progress, &reports);
        assert_int_not_equal(bs_job_run(job), BS_OK);
        assert_contains(bs_job_error(job), cases[i][3]);
        assert_int_equal(reports, 0);
        bs_job_free(job);
    }
}

TEST(make_survives_a_deleted_input_and_a_percent_sign) {
    start_afresh();
    succeed("cp ship.png '50%% a.png' && blitsmith compile -t iigs ship.png 50*.png -o '1%%.s' --depfile "
            "ship.d" QUICK);
    write_text("Makefile", "1\\%.s:\n\t@echo again\ninclude ship.d\n");
    assert_string_equal(succeed("touch -d 2001-01-01 ./*.png && make -s 1%%.s"), "");
    assert_string_equal(succeed("touch -d 2000-01-01 1*.s ship.png && make -s 1%%.s"), "again\n");
    assert_string_equal(succeed("touch 1*.s && rm ./*.png && make -s 1%%.s"), "again\n");
}

TEST(an_option_given_twice_adds_up_or_is_refused) {
    start_afresh();
    expect_failure(shell("blitsmith compile -t iigs ship.png -o a.s -o b.s"), 2, "--output is given twice");
    expect_failure(shell("blitsmith compile -t iigs ship.png --erase 0 --era=1"), 2, "as \"0\" and as \"1\"");
    expect_failure(shell("blitsmith run a.po --frames 1 --frames 2"), 2, "--frames is given twice");
    const char *table = succeed("blitsmith compile -tiigs -t iigs ship.png --effort 0 --aligned --aligned "
                                "--also-flip h --also-flip v");
    assert_contains(table, "ship_h_draw");
    assert_contains(table, "ship_v_draw");

    bs_job *job = bs_job_new();
    bs_job_add_input(job, "ship.png");
    bs_job_set(job, "erase", "0");
    bs_job_set(job, "erase", "1");
    bs_job_set(job, "target", "iigs");
    assert_int_equal(bs_job_run(job), BS_BAD_USAGE);
    assert_contains(bs_job_error(job), "--erase is given twice");
    bs_job_free(job);
}

TEST(a_job_can_work_in_memory) {
    start_afresh();
    write_text("colours.hex", "000000 117733 22ee66");
    succeed("mkdir disk && mv ship.png colours.hex disk && cd disk && "
            "blitsmith compile -t gba --mode 4 ship.png --palette colours.hex -o ship.s" QUICK);
    write_text("ship.h", "mine");
    const bs_buffer *picture = read_file("disk/ship.png"), *palette = read_file("disk/colours.hex");
    bs_job *job = bs_job_new();
    bs_job_provide_file(job, "ship.png", picture->data, picture->size);
    bs_job_provide_file(job, "maps/../colours.hex", palette->data, palette->size);
    bs_job_keep_outputs(job);
    bs_job_add_input(job, "ship.png");
    static const char *const options[][2] = {
        {"target", "gba"}, {"mode", "4"}, {"effort", "0"}, {"palette", "colours.hex"}, {"output", "ship.s"}};
    for (size_t i = 0; i < BS_COUNT(options); i++)
        bs_job_set(job, options[i][0], options[i][1]);
    assert_int_equal(bs_job_run(job), BS_OK);
    const void *data;
    size_t size, count = 0;
    for (const char *path; (path = bs_job_output(job, count, &data, &size)); count++) {
        const bs_buffer *expected = read_file(text("disk/%s", path));
        assert_int_equal(size, expected->size);
        assert_memory_equal(data, expected->data, size);
    }
    assert_int_equal(count, 2);
    assert_false(exists("ship.s"));
    assert_string_equal(read_text("ship.h"), "mine");
    bs_job_free(job);
}

RUN_TESTS(CASE(a_side_output_replaces_only_our_own), CASE(a_recording_in_our_format_is_not_ours),
          CASE(our_symbols_are_known_after_the_image_is_removed_and_the_labels_change),
          CASE(nothing_is_written_beside_a_device), CASE(bad_paths_are_refused_before_the_search),
          CASE(make_survives_a_deleted_input_and_a_percent_sign),
          CASE(an_option_given_twice_adds_up_or_is_refused), CASE(a_job_can_work_in_memory))
