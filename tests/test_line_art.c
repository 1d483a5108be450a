// SVG and Vide files, as strokes.
#include "art/vector/geometry.h"
#include "support/options.h"
#include "support/support.h"

#include <sys/inotify.h>
#include <unistd.h>

#define NAMESPACES                                                                                           \
    "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "                         \
    "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'"
#define SVG(body) "<svg " NAMESPACES " viewBox='-128 -128 256 256' fill='none' stroke='#fff'>" body "</svg>"
#define BAR "<path d='M0 0h10'/>"

static bs_line_art art;
static bs_diagnostics diagnostics;

static void forget(void) {
    bs_line_art_free(&art);
    bs_diagnostics_free(&diagnostics);
    art = (bs_line_art){0};
    diagnostics = (bs_diagnostics){0};
}

static bool load(const char *contents, const char *options) {
    bs_settings settings = {0};
    bs_strings inputs = {0};
    forget();
    write_text("art.svg", contents);
    parse_words(text("art.svg %s", options), &settings, &inputs);
    if (strlen(contents) < 1000) { // for the fuzzer, which takes a last byte as its options
        static int seeds;
        write_text(text("%s/seeds/line-art-%d", BUILD_DIR, seeds++), text("%s0", contents));
    }
    bool good = bs_load_line_art(&inputs, &settings, &art, &diagnostics);
    bs_settings_free(&settings);
    bs_strings_free(&inputs);
    return good;
}

static void describe(const bs_strokes *strokes, bs_buffer *out) {
    BS_EACH(const bs_stroke, stroke, *strokes) {
        const bs_point *ends = stroke->ends;
        bs_buffer_printf(out, "%g,%g>%g,%g", round(ends[0].x) + 0, round(ends[0].y) + 0, round(ends[1].x) + 0,
                         round(ends[1].y) + 0);
        bs_buffer_printf(out, stroke->brightness == BS_BRIGHTEST ? ";" : "@%d;", stroke->brightness);
    }
}

// The frames between bars, or the error.
static const char *strokes_of(const char *contents, const char *options) {
    if (!load(contents, options))
        return diagnostics.error;
    bs_buffer out = {0};
    BS_EACH(const bs_drawing, drawing, art.drawings) {
        BS_EACH(const bs_strokes, frame, drawing->frames) {
            bs_buffer_printf(&out, "%s", drawing > art.drawings.at || frame > drawing->frames.at ? "|" : "");
            describe(frame, &out);
        }
    }
    const char *result = text("%s", bs_buffer_text(&out));
    bs_buffer_free(&out);
    return result;
}

TEST(svg_gives_its_strokes) {
    succeed("mkdir -p '%s/seeds'", BUILD_DIR);
    static const char *const cases[][3] = {
        {SVG("<path d='m10 20 5-5v-10z'/>"), "", "10,-20>15,-15;15,-15>15,-5;15,-5>10,-20;"},
        {SVG("<g transform='translate(10 0)'><g transform='rotate(90) scale(2)'>" BAR "</g></g>"), "",
         "10,0>10,-20;"},
        {SVG("<defs><path id='p' d='M0 0h10'/></defs><use xlink:href='#p' y='5'/><use href='#p' x='-30'/>"),
         "", "0,-5>10,-5;-30,0>-20,0;"},
        {SVG("<style>.dim{stroke:#808080} #no{display:none}</style><path class='dim' d='M0 0h10'/><path "
             "id='no' d='M0 9h9'/>"),
         "", "0,0>10,0@64;"},
        {SVG("<g opacity='.5'><path stroke-opacity='.5' d='M0 0h10'/></g>"), "", "0,0>10,0@32;"},
        {SVG("<g inkscape:groupmode='layer' style='display:none'><path d='M0 9h9'/></g><path "
             "visibility='hidden' d='M0 5h9'/>" BAR),
         "", "0,0>10,0;"},
        {SVG("<path stroke='#000' d='M0 0h10'/><path stroke='currentColor' d='M0 5h10'/>"), "",
         "0,0>10,0;0,-5>10,-5;"},
        {SVG("<path stroke-dasharray='4 2' d='M0 0h10'/>"), "", "0,0>4,0;6,0>10,0;"},
        {SVG("<path stroke-linecap='round' d='M3 4h.01'/>"), "", "3,-4>3,-4;"},
        {SVG("<g fill='#000' opacity='.5'><line x2='10'/><path d='M0 9v9'/></g>"), "",
         "0,0>10,0@64;0,-9>0,-18@64;"},
        {SVG("<path fill='red' stroke='none' d='M0 0h2v2h2v2H0z'/>"), "outline",
         "0,0>2,0;2,0>2,-2;2,-2>4,-2;4,-2>4,-4;4,-4>0,-4;0,-4>0,0;"},
        {SVG("<g opacity='.5'><path d='M-120 120h9M110-120h9M110 120h9'/></g>"), "",
         "-120,-120>-111,-120@64;110,120>119,120@64;110,-120>119,-120@64;"},
        {SVG("<clipPath id='c'><rect x='-125' y='99' width='9' height='29'/></clipPath><path "
             "clip-path='url(#c)' d='M-120 120h9'/>"),
         "", "-120,-120>-116,-120;"},
        {SVG("<svg x='-120' y='100' width='20' height='20' viewBox='0 0 2 2'><path d='M0 1h9'/></svg>"), "",
         "-120,-110>-100,-110;"},
        {SVG(BAR BAR "<path d='M20 0H5M20 0h10'/>"), "", "0,0>30,0;"},
        {SVG("<clipPath id='c'><rect x='2' y='-9' width='5' height='20'/></clipPath><g "
             "clip-path='url(#c)'>" BAR "</g>"),
         "", "2,0>7,0;"},
        {SVG("<path fill='#fff' stroke='none' d='M0 0h10v10'/>"), "outline",
         "0,0>10,0;10,0>10,-10;10,-10>0,0;"},
        {"<svg " NAMESPACES
         " width='20mm' height='5cm' viewBox='0 0 8 4'><path stroke='red' d='M0 0 8 4'/></svg>",
         "", "-128,64>128,-64;"},
        {"<svg " NAMESPACES " width='8' height='4'><path stroke='red' d='M0 0 8 4'/></svg>", "size=16",
         "-8,4>8,-4;"},
        {SVG(BAR), "scale=2 origin=10,-5 also-flip=h", "-20,-10>0,-10;|20,-10>0,-10;"},
        {SVG("<g>" BAR "</g><g><path d='M0 5h9'/></g>"), "layers", "0,0>10,0;|0,-5>9,-5;"},
        {SVG("<g inkscape:label='walk 1' display='none'>" BAR
             "</g><g id='walk2'><path d='M0 5h9'/></g><path d='M0 7h9'/>"),
         "groups=walk*", "0,0>10,0;|0,-5>9,-5;"},
        {"<svg xmlns:i='urn:adobe' viewBox='-128 -128 256 256' stroke='red'><switch><foreignObject "
         "requiredExtensions='urn:adobe'/><g "
         "i:extraneous='self'><g>" BAR "</g><g><path d='M0 5h9'/></g></g></switch></svg>",
         "layers", "0,0>10,0;|0,-5>9,-5;"},
        {"<svg viewBox='-128 -128 256 256'><defs><path id='p' d='M0 0h10'/></defs><use xlink:href='#p' "
         "stroke='red'/></svg>",
         "", "0,0>10,0;"},
        {SVG("<circle cx='3' r='.2'/>"), "", "3,0>3,0;"},
        {SVG("<path d='M0 0h10l.2 .2 .2-.2H20v9'/>"), "", "0,0>20,0;20,0>20,-9;"},
        {SVG("<path d='M0 0h20l20 .6'/>"), "", "0,0>20,0;20,0>40,-1;"},
        {SVG("<g id='walk-right'>" BAR "</g><g id='walk-left'><path d='M0 5h9'/></g>"), "groups=w*-left",
         "0,-5>9,-5;"},
        {SVG("<path d='M-64 0h9M64 0v9'/>"), "frame=128x256", "0,0>9,0;|0,0>0,-9;"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        assert_string_equal(strokes_of(cases[i][0], cases[i][1]), cases[i][2]);
        if (diagnostics.warnings.count)
            fail_msg("case %zu: %s", i, diagnostics.warnings.at[0]);
    }
    forget();
}

static void assert_strokes(const char *const cases[][3], size_t count, size_t warnings) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(strokes_of(cases[i][0], cases[i][1]), cases[i][2]);
        if (diagnostics.warnings.count != warnings)
            fail_msg("case %zu: %s", i,
                     diagnostics.warnings.count ? diagnostics.warnings.at[0] : "no warning");
    }
    forget();
}

#define CLIPPED(clip, body) SVG("<clipPath id='c'>" clip "</clipPath><g clip-path='url(#c)'>" body "</g>")
#define ACROSS "<path d='M-99 0H99'/>"
#define RING "d='M-40-40h80v80h-80zM-20-20h40v40h-40z'"

TEST(clip_paths_clip) {
    static const char *const cases[][3] = {
        {CLIPPED("<circle r='50'/>", "<path d='M-30-99V99M0-99V99M60-99V99'/>"), "tolerance=0.1",
         "-30,40>-30,-40;0,50>0,-50;"},
        {CLIPPED("<path d='M-40-40H40L-40 40z'/>", ACROSS), "", "-40,0>0,0;"},
        {CLIPPED("<path clip-rule='evenodd' " RING "/>", ACROSS), "", "-40,0>-20,0;20,0>40,0;"},
        {SVG("<clipPath id='c'><rect x='-3000' width='9' height='9'/></clipPath>"
             "<path clip-path='url(#c)' d='M-3100 -4H9'/>" BAR),
         "", "0,0>10,0;"},
        {CLIPPED("<path " RING "/>", ACROSS), "", "-40,0>40,0;"},
        {CLIPPED("<rect x='-9' y='-5' width='4' height='9'/><rect x='5' y='-5' width='4' height='9'/>",
                 ACROSS),
         "", "-9,0>-5,0;5,0>9,0;"},
        {CLIPPED("<rect x='-10' y='-10' width='20' height='20' transform='rotate(45)'/>",
                 "<path d='M-99 4H99'/>"),
         "", "-10,-4>10,-4;"},
        {CLIPPED("<path d='M-40-40H40L-40 40z'/>", "<g opacity='.5'>" ACROSS "</g>"), "", "-40,0>0,0@64;"},
        {CLIPPED("<path d='M0 0H40L0 40z'/>", "<path d='M0 0H40L0 40z'/>"), "",
         "0,0>40,0;40,0>0,-40;0,-40>0,0;"},
        {SVG("<clipPath id='a'><path d='M-40-40H40L-40 40z'/></clipPath><clipPath id='b'><path d='M-30-9L-10 "
             "9H50V-9z'/>"
             "</clipPath><g clip-path='url(#a)'><g clip-path='url(#b)'>" ACROSS
             "</g></g><path d='M50 9h9'/>"),
         "", "-20,0>0,0;50,-9>59,-9;"},
    };
    assert_strokes(cases, BS_COUNT(cases), 0);
}

#define ROOT(attributes, body) "<svg " NAMESPACES " stroke='red' fill='none' " attributes ">" body "</svg>"

TEST(the_root_may_have_no_size_or_a_transform) {
    static const char *const cases[][3] = {
        {ROOT("", "<path d='M10 10L90 20L40 50'/>"), "", "-128,64>128,32;128,32>-32,-64;"},
        {ROOT("width='100%' height='100%'", "<path d='M-500 7h-20'/>"), "size=20", "10,0>-10,0;"},
        {ROOT("width='30'", "<path d='M100 100h40'/>"), "scale=1 origin=100,90", "0,-10>40,-10;"},
        {ROOT("", "<g><path d='M0 0h9'/></g><g><path d='M0 20h20'/></g>"), "layers scale=1",
         "-10,10>-1,10;|-10,-10>10,-10;"},
        {ROOT("viewBox='-128 -128 256 256' transform='scale(2)'", BAR), "", "0,0>20,0;"},
        {ROOT("viewBox='0 0 256 256' transform='translate(128 120) scale(.5)'", "<g>" BAR "</g>"), "layers",
         "0,8>5,8;"},
        {ROOT("viewBox='0 0 256 256' transform='matrix(-1, 0, 0, 1, 0, 0)rotate(0)'", BAR), "",
         "128,128>118,128;"},
        {ROOT("viewBox='0 0 256 256' style='transform: rotate(90deg)'", "<path d='M128 128h9'/>"), "",
         "0,0>0,-9;"},
        {ROOT("viewBox='0 0 256 256' transform='rotate(90 128 128)'", "<path d='M128 128h9'/>"), "",
         "0,0>0,-9;"},
        {ROOT("transform='rotate(90)'", BAR), "size=10", "0,5>0,-5;"},
    };
    assert_strokes(cases, BS_COUNT(cases), 0);
}

TEST(css_variables_are_followed) {
    static const char *const cases[][3] = {
        {SVG("<path style='stroke:var(--c,#808080)' d='M0 0h10'/>"), "", "0,0>10,0@64;"},
        {SVG("<path stroke='var( --c, var(--d, rgb(128,0,0)) )' d='M0 0h10'/>"), "", "0,0>10,0@64;"},
        {SVG("<path class='a' d='M0 0h10'/><style>:root{--c: #808080}.a{stroke:var(--c, red)}</style>"), "",
         "0,0>10,0@64;"},
        {SVG("<g style='--c:#808080'><path stroke='var(--c)' d='M0 0h10'/></g>"
             "<g style='--c:#fff'><path stroke='var(--c)' d='M0 5h10'/></g>"),
         "", "0,0>10,0@64;0,-5>10,-5;"},
    };
    assert_strokes(cases, BS_COUNT(cases), 0);
}

#define FILLED(body) "<svg " NAMESPACES " viewBox='-8 -8 16 16'>" body "</svg>"
#define BACKDROP "<rect x='-8' y='-8' width='16' height='16' fill='#fff'/>"

TEST(a_file_with_only_fills_is_outlined) {
    static const char *const cases[][3] = {
        {FILLED(BACKDROP "<path d='M0 0h4v4z'/>"), "scale=1", "0,0>4,0;4,0>4,-4;4,-4>0,0;"},
        {FILLED("<path d='M-8 8H8L0-8z'/>"), "scale=1", "-8,-8>8,-8;8,-8>0,8;0,8>-8,-8;"},
        {FILLED(BACKDROP), "scale=1", "-8,8>8,8;8,8>8,-8;8,-8>-8,-8;-8,-8>-8,8;"},
        {FILLED("<g><path d='M0 0h4v4z'/></g><g><path d='M0 0h2v2z'/></g>"), "scale=1 layers",
         "0,0>4,0;4,0>4,-4;4,-4>0,0;|0,0>2,0;2,0>2,-2;2,-2>0,0;"},
    };
    assert_strokes(cases, BS_COUNT(cases), 1);
}

TEST(curves_keep_within_the_tolerance_with_few_strokes) {
    static const double tolerances[] = {0.05, 0.5, 3};
    bs_buffer polygon = {0}; // as plotting programs save a curve, and of more points than the limit
    for (int i = 0; i < 25000; i++)
        bs_buffer_printf(&polygon, "%.3f,%.3f ", 100 * cos(i * M_PI / 12500), 100 * sin(i * M_PI / 12500));
    const char *const circles[] = {SVG("<circle r='100'/>"),
                                   SVG("<path d='M100 0A100 100 0 0 0-100 0a1 1 0 0 0 200 0'/>"),
                                   text(SVG("<polygon points='%s'/>"), bs_buffer_text(&polygon))};
    bs_buffer_free(&polygon);
    for (size_t i = 0; i < BS_COUNT(tolerances) * BS_COUNT(circles); i++) {
        double tolerance = tolerances[i / BS_COUNT(circles)];
        assert_true(load(circles[i % BS_COUNT(circles)], text("tolerance=%g", tolerance)));
        const bs_strokes *strokes = art.drawings.at->frames.at;
        BS_EACH(const bs_stroke, stroke, *strokes) {
            assert_true(fabs(bs_distance(stroke->ends[0], (bs_point){0}) - 100) <
                        0.04); // cairo's circles are Beziers
            assert_true(100 - bs_distance_to_line((bs_point){0}, stroke->ends[0], stroke->ends[1]) <=
                        tolerance + 0.02);
        }
        double fewest = M_PI / acos(1 - tolerance / 100);
        assert_in_range(strokes->count, fewest - 1, 1.15 * fewest + 1);
    }
    forget();
}

TEST(what_cannot_be_drawn_is_named) {
    static const char *const cases[][2] = {
        {SVG(BAR "<image href='data:image/png;base64,AAAA' width='9' height='9'/>"), "a bitmap"},
        {SVG(BAR "<text>A</text>"), "Convert it to paths"},
        {SVG(BAR "<rect x='20' y='30' width='10' height='10' fill='red' stroke='none'/>"),
         "1 fill cannot be drawn, the first at (25, 35)"},
        {SVG("<filter id='f'><feGaussianBlur stdDeviation='2'/></filter><g filter='url(#f)'>" BAR "</g>"),
         "a filter"},
        {SVG(BAR "<path d='M200 0h9'/>"), "outside the viewBox"},
        {SVG("<path d='M0 0h1Ov5'/>" BAR), "art.svg:1: a path has a character"},
        {"<svg viewBox='-128 -128 256 256' transform='twist(2)' stroke='red'>" BAR "</svg>",
         "cannot be read"},
        {SVG("<path style='stroke:var(--ink)' d='M0 0h10'/>"), "--ink has no value"},
        {SVG("<style>g{--a:var(--a)}</style><g><path stroke='var(--a)' d='M0 0h10'/></g>"),
         "--a has no value"},
        {SVG("<style>.a{--c:red}.b{--c:blue}path{stroke:var(--c)}</style>" BAR), "several values"},
        {SVG("<path stroke='oklch(70% 0.1 200)' d='M0 0h10'/>"), "oklch() is drawn as ink"},
        {SVG("<path style='d:path(\"M0 0v9\")'/>" BAR), "path() is ignored"},
        {SVG("<style>@media print{path{stroke:red}}</style>" BAR), "@media is ignored"},
        {SVG("<path d='M0 0h10'><animate attributeName='d' to='M0 0h20'/></path>"), "not played"},
        {SVG(BAR "<path fill='red' stroke='none' d='M-128 128H128L0-128z'/>"), "1 fill cannot be drawn"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        assert_string_equal(strokes_of(cases[i][0], ""), "0,0>10,0;");
        assert_int_equal(diagnostics.warnings.count, 1);
        assert_contains(diagnostics.warnings.at[0], cases[i][1]);
    }
    forget();
}

#define VERTEX(name, x, y)                                                                                   \
    "<" name "><x>\n" #x "</x><y>\n" #y "</y><z>\n0.0</z><use_x>\ntrue</use_x></" name ">"
#define VECTOR(x, y, x2, y2, pattern, intensity)                                                             \
    "<GFXVector>" VERTEX("startVertex", x, y)                                                                \
        VERTEX("endVertex", x2, y2) "<pattern>\n" #pattern "</pattern><intensity>\n" #intensity              \
                                    "</intensity></GFXVector>"
#define LIST(vectors) "<GFXVectorList><id>\n1</id>" vectors "</GFXVectorList>"

TEST(vide_lists_and_animations_keep_their_coordinates) {
    assert_string_equal(
        strokes_of(LIST(VECTOR(0, 0, 5, 9, 0, 127) VECTOR(5.0, 9.0, -20.0, 9.0, 255, 95)), ""),
        "5,9>-20,9@95;");
    assert_string_equal(
        strokes_of("<?xml version='1.0'?><VectorAnimation><isAnimation>\ntrue</isAnimation>" LIST(
                       VECTOR(0, 0, 4, 0, 255, 127)) LIST(VECTOR(0, 0, 0, -8, 255, 127)) "</VectorAnimation>",
                   "size=32"),
        "0,0>8,0;|0,0>0,-16;");
    assert_string_equal(strokes_of(LIST(VECTOR(0, 0, 512, 0, 255, 127)), ""), "0,0>128,0;");
    assert_contains(diagnostics.warnings.at[0], "shrunk");
    assert_contains(strokes_of(LIST(VECTOR(0, far, 1, 1, 255, 127)), ""), "art.svg:4: a number");
    forget();
}

static const char *repeated(const char *before, const char *piece, int count, const char *after) {
    bs_buffer out = {0};
    while (count--)
        bs_buffer_printf(&out, "%s", piece);
    const char *result = text("%s%s%s", before, bs_buffer_text(&out), after);
    bs_buffer_free(&out);
    return result;
}

// Each level holds ten of the last.
static const char *multiplied(const char *first, const char *level, const char *item, const char *end,
                              const char *last) {
    const char *all = first;
    for (int i = 1; i < 10; i++)
        all = text("%s%s", all,
                   repeated(text("%s%d%s", level, i, *level == '<' && level[1] == 'g' ? "'>" : " '"),
                            text("%s%d%s", item, i - 1, *item == '&' ? ";" : "'/>"), 10, end));
    return text("%s%s", all, last);
}

TEST(a_broken_or_oversized_file_gets_a_clear_error) {
    const char *open = "<svg " NAMESPACES " viewBox='0 0 9 9' stroke='red' fill='none'>";
    const char *const cases[][3] = {
        {"", "", "the file is empty"},
        {"hello", "", "not line art"},
        {"<html/>", "", "not line art"},
        {"\x1F\x8B\x08", "", "compressed"},
        {"<svg " NAMESPACES ">\n<path d='M0 0", "", "art.svg:2:1: the XML is broken"},
        {"<svg " NAMESPACES "/>", "", "Nothing in it is painted"},
        {SVG("<text>HI</text>"), "outline", "strokes. Convert its text to paths"},
        {SVG("<image width='9' height='9'/>"), "", "strokes. Trace its bitmap"},
        {SVG("<path d='M200 0h9'/>"), "", "off the page"},
        {SVG("<path d='M-2000 0h9'/>"), "", "off the page"},
        {SVG(BAR), "groups=walk*", "no group has the id or label"},
        {SVG(BAR), "layers", "has no layers"},
        {SVG(BAR), "size=0", "--size takes"},
        {repeated(text("%s<path d='M0 0", open), "L1 5 2 1", 10001, "'/></svg>"), "", "20,000 segments"},
        {repeated(open, "<g>", 300, ""), "", "nested"},
        {SVG("<path stroke-dasharray='.004' d='M-99 0H99'/>"), "", "20,000 segments"},
        {multiplied(text("%s<path id='n0' d='M0 0h1'/>", open), "<g id='n", "<use href='#n", "</g>",
                    "</svg>"),
         "", "art.svg: "},
        {multiplied("<!DOCTYPE svg [<!ENTITY n0 'words'>", "<!ENTITY n", "&n", "'>",
                    text("]>%s<desc>&n9;</desc></svg>", open)),
         "", "amplification"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        if (load(cases[i][0], cases[i][1]))
            fail_msg("case %zu is not refused", i);
        assert_contains(diagnostics.error, cases[i][2]);
    }
    forget();
}

TEST(no_svg_opens_another_file) {
    const char *other = text("%s/other.svg", getcwd((char[4096]){0}, 4096));
    write_text(other, SVG("<path id='p' d='M0 50h9'/>"));
    int watcher = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watcher, other, IN_OPEN) >= 0);
    char events[4096];
    const char *const places[] = {"other.svg", other, text("file://%s", other)};
    for (size_t i = 0; i < BS_COUNT(places); i++) {
        const char *p = places[i];
        const char *drawing = text(
            "<?xml-stylesheet type='text/css' href='%s'?><!DOCTYPE svg SYSTEM '%s' [<!ENTITY e SYSTEM "
            "'%s'>]>" SVG(
                "<style>@import url(%s);</style>&e;<use href='%s#p'/><image href='%s' width='9' height='9'/>"
                "<include xmlns='http://www.w3.org/2001/XInclude' href='%s'/><linearGradient id='g' "
                "href='%s#p'/>"
                "<path d='M0 0h10' stroke='url(%s#p) #fff' marker-end='url(%s#p)' clip-path='url(%s#p)'/>"),
            p, p, p, p, p, p, p, p, p, p, p);
        assert_string_equal(strokes_of(drawing, ""), "0,0>10,0;");
        assert_int_equal(read(watcher, events, sizeof events), -1);
    }
    read_text(other);
    assert_true(read(watcher, events, sizeof events) > 0);
    close(watcher);
    forget();
}

RUN_TESTS(CASE(svg_gives_its_strokes), CASE(clip_paths_clip), CASE(the_root_may_have_no_size_or_a_transform),
          CASE(css_variables_are_followed), CASE(a_file_with_only_fills_is_outlined),
          CASE(curves_keep_within_the_tolerance_with_few_strokes), CASE(what_cannot_be_drawn_is_named),
          CASE(vide_lists_and_animations_keep_their_coordinates),
          CASE(a_broken_or_oversized_file_gets_a_clear_error), CASE(no_svg_opens_another_file))
