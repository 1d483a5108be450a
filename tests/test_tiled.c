// Tiled's maps, and pictures taken as maps: what they draw, the tables that they give, and what is refused.
#include "base/process.h"
#include "support/loaded_art.h"

#include <zlib.h>
#include <zstd.h>

#define FLIP_ACROSS 0x80000000u
#define FLIP_DOWN 0x40000000u
#define FLIP_DIAGONAL 0x20000000u

// Four tiles of 2 x 2. The third has holes.
#define TILES "12559.CC 3455.9CC"
#define TILESET(tiles)                                                                                       \
    "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image source='tiles.png'/>" tiles          \
    "</tileset>"

static void write_map(const char *attributes, const char *contents) {
    save_sprite("tiles.png", TILES, true);
    write_text("m.tmx", text("<map orientation='orthogonal' tilewidth='2' tileheight='2' %s>%s</map>",
                             attributes, contents));
}

static const char *layer(const char *attributes, const char *cells) {
    return text("<layer width='2' height='1' %s><data encoding='csv'>%s</data></layer>", attributes, cells);
}

static void write_small_map(const char *tileset, const char *layers) {
    write_map("width='2' height='1'", text("%s%s", tileset, layers));
}

static void expect_drawn(const char *words, const char *rows) {
    load_art(&true_colour, words);
    assert_string_equal(map_rows(loaded.maps.at), rows);
}

static const char *base64(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *encoded = text("%*s", (int)(size + 2) / 3 * 4, "");
    for (size_t i = 0; encoded[i]; i++) {
        size_t at = i * 6 / 8;
        unsigned pair = at < size ? (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0) : 0;
        encoded[i] = (char)(at < size ? digits[pair >> (10 - i * 6 % 8) & 63] : '=');
    }
    return encoded;
}

static const char *packed(const char *compression, const uint32_t *cells, size_t count) {
    bs_buffer raw = {0};
    uint8_t out[4096];
    size_t size = count * 4;
    for (size_t i = 0; i < count; i++)
        bs_buffer_add_le(&raw, cells[i], 4);
    if (strcmp(compression, "zstd") == 0) {
        size = ZSTD_compress(out, sizeof out, raw.data, raw.size, 1);
    } else if (*compression) {
        z_stream stream = {
            .next_in = raw.data, .avail_in = (uInt)size, .next_out = out, .avail_out = sizeof out};
        deflateInit2(&stream, 6, Z_DEFLATED, *compression == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        size = stream.total_out;
        deflateEnd(&stream);
    } else {
        memcpy(out, raw.data, size);
    }
    bs_buffer_free(&raw);
    return base64(out, size);
}

TEST(every_encoding_gives_the_same_map) {
    const uint32_t cells[] = {1 | FLIP_ACROSS, 2};
    const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    const char *const json =
        "\xEF\xBB\xBF{\"type\":\"map\",\"width\":2,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\r\n"
        "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":2,\"tileheight\":2,\"image\":\"TILES.PNG\"}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":1,";
    for (size_t i = 0; i < BS_COUNT(compressions); i++) {
        const char *data = packed(compressions[i], cells, 2);
        write_small_map(TILESET(""),
                        text("<layer width='2' height='1'><data encoding='base64' compression='%s'>\n"
                             "   %s\n  </data></layer>",
                             compressions[i], data));
        expect_drawn("m.tmx", "2155 4355");
        write_text("m.tmj", text("%s\"encoding\":\"base64\",\"compression\":\"%s\",\"data\":\"%s\"}]}", json,
                                 compressions[i], data));
        expect_drawn("m.tmj", "2155 4355");
    }
    write_text("m.tmj", text("%s\"data\":[2147483649,2]}]}", json));
    expect_drawn("m.tmj", "2155 4355");
    write_small_map(TILESET(""),
                    "<layer width='2' height='1'><data><tile gid='2147483649'/><tile/></data></layer>");
    expect_drawn("m.tmx background=ffffff", "21FF 43FF");
}

TEST(layers_are_flattened_and_equal_cells_shared) {
    write_small_map(TILESET(""),
                    text("%s%s", layer("", text("%u,%u", 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_ACROSS)),
                         layer("name='front'", "0,3")));
    expect_drawn("m.tmx", "1391 2449");
    expect_drawn("m.tmx hide=FRONT", "1331 2442");
    expect_drawn("m.tmx scale=2 hide=front", "11333311 11333311 22444422 22444422");
    write_small_map(TILESET(""), layer("", text("2,%u", 2 | FLIP_DOWN)));
    load_art(&sixteen_colours, "m.tmx");
    assert_int_equal(loaded.maps.at->cells.count, 1);
    assert_int_equal(bs_map_pixel(loaded.maps.at, 0, 0), 5); // the tileset's own index
    write_small_map(TILESET(""), text("<group name='g' visible='0'>%s</group>", layer("", "1,2")));
    expect_drawn("m.tmx", "0000 0000");
    expect_drawn("m.tmx show=g cell=3x1", "1255 3455");
    assert_int_equal(loaded.maps.at->columns, 2);
    assert_int_equal(constant_named("M_TILE_ROWS"), 1);
}

TEST(an_infinite_map_is_cut_to_its_tiles) {
    write_map(
        "width='30' height='20' infinite='1'",
        TILESET("") "<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
                    "<chunk x='0' y='0' width='2' height='1'>2,0</chunk></data></layer>"
                    "<objectgroup><object id='1' x='-1' y='0'/></objectgroup>");
    expect_drawn("m.tmx", "1200 3400 0055 0055");
    assert_int_equal(constant_named("M_WORLD_X"), -2);
    assert_string_equal(table_text("m_objects"), "0 1 2 0 0 0 0 0");
}

TEST(animations_that_overlap_are_followed_together) {
    write_small_map(
        TILESET("<tile id='1'><animation><frame tileid='1' duration='100'/><frame tileid='3' duration='200'/>"
                "</animation></tile><tile id='2'><animation><frame tileid='2' duration='400'/>"
                "<frame tileid='0' duration='200'/></animation></tile>"),
        text("%s%s", layer("", "2,2"), layer("", "3,4")));
    expect_drawn("m.tmx", "95CC 59CC");
    const bs_map *map = loaded.maps.at;
    assert_int_equal(map->animations.count, 1); // the other is covered
    assert_int_equal(map->animations.at->places.count, 1);
    const char *steps = "";
    BS_EACH(const bs_map_step, step, map->animations.at->steps)
        steps = text("%s%s for %d, ", steps, frame_rows(&map->cells.at[step->cell]), step->milliseconds);
    assert_string_equal(steps, "95 59 for 100, 9C C9 for 200, 95 59 for 100, 12 34 for 200, ");
    assert_int_equal(map->shown_cells, 4);
}

TEST(a_game_can_take_tiles_away_and_put_others_in) {
    write_small_map(TILESET("<tile id='2' type='coin'/><tile id='3' class='door'/>"),
                    text("%s%s", layer("", "1,2"), layer("", "3,0")));
    load_art(&true_colour, "m.tmx");
    assert_int_equal(loaded.maps.at->cells.count, 2);
    load_art(&true_colour, "m.tmx removable=coin spare=coin,all");
    const bs_map *map = loaded.maps.at;
    const int32_t *under = table_named("m_under")->values.at;
    assert_int_equal(map->shown_cells, 2);
    assert_string_equal(frame_rows(&map->cells.at[under[0]]), "12 34");
    assert_int_equal(under[1], map->grid[1]);
    assert_int_equal(table_named("m_with_coin")->values.at[under[0]], map->grid[0]);
    assert_string_equal(frame_rows(&map->cells.at[constant_named("M_CELL_OF_COIN")]), "90 09");
    assert_string_equal(frame_rows(&map->cells.at[table_named("m_cell_of_tile")->values.at[4]]), "CC CC");
    expect_refusal(&true_colour, "m.tmx removable=coins", "--removable coins: no map has");
}

TEST(tiles_and_collision_layers_become_tables) {
    write_small_map(TILESET("<tile id='0'><properties><property name='solid' type='bool' value='true'/>"
                            "<property name='grip' type='float' value='0.5'/></properties>"
                            "<objectgroup><object x='0' y='1' width='1' height='1'/></objectgroup></tile>"
                            "<tile id='2' type='Spike'><properties><property name='grip' type='int' "
                            "value='-2'/></properties></tile>"),
                    text("%s%s%s", layer("name='Collisions'", text("1,%u", 1 | FLIP_ACROSS)),
                         layer("name='top'", "0,3"), layer("name='zones' visible='0'", "4,0")));
    load_art(&true_colour, "m.tmx");
    assert_string_equal(table_text("m_layer_Collisions"), "1 1");
    assert_string_equal(table_text("m_layer_zones"), "4 0");
    const int32_t *kinds = table_named("m_tiles")->values.at;
    const struct {
        const char *table;
        int32_t left, right;
    } expected[] = {{"m_tile_solid", 1, 1},
                    {"m_tile_grip", 128, -512},
                    {"m_tile_class", 0, constant_named("M_CLASS_SPIKE")},
                    {"m_tile_shape_x", 0, 1},
                    {"m_tile_shape_y", 1, 1}};
    for (size_t i = 0; i < BS_COUNT(expected); i++) {
        assert_int_equal(table_named(expected[i].table)->values.at[kinds[0]], expected[i].left);
        assert_int_equal(table_named(expected[i].table)->values.at[kinds[1]], expected[i].right);
    }
    assert_int_equal(table_named("m_tile_solid")->item_bytes, 1);
    assert_int_equal(table_named("m_tile_grip")->item_bytes, 2);
    load_art(&true_colour, "m.tmx collision=top");
    assert_string_equal(table_text("m_layer_top"), "0 3");
}

static int32_t field(int object, const char *name) {
    return table_named("m_objects")
        ->values.at[object * constant_named("M_FIELDS") + constant_named(text("M_FIELD_%s", name))];
}

TEST(objects_become_a_table_and_their_names_stay_text) {
    succeed("mkdir -p parts");
    write_text("parts/set.tsx",
               "<tileset name='s' tilewidth='2' tileheight='2'><image source='..\\tiles.png'/>"
               "<tile id='3' type='bee'><properties><property name='hits' type='int' value='2'/>"
               "</properties></tile></tileset>");
    write_text("parts/bee.tx",
               "<template><tileset firstgid='1' source='set.tsx'/><object gid='4' width='2' height='2'>"
               "<properties><property name='says' value='buzz'/></properties></object></template>");
    write_small_map(
        "<properties><property name='time' type='int' value='90'/></properties>"
        "<tileset firstgid='7' source='parts/set.tsx'/>",
        "<objectgroup name='cast' offsetx='1'><object id='5' template='parts/bee.tx' x='1' y='2'/>"
        "<object id='9' name='start */ here&#10;\xC3\xA9' type='a;b' x='2.6' y='1'><polyline points='0,0 "
        "3,-1'/><properties>"
        "<property name='target' type='object' value='5'/><property name='glow' type='color' "
        "value='#ff81ff02'/>"
        "<property name='drop' type='class'><properties><property name='count' type='int' "
        "value='3'/></properties>"
        "</property></properties></object><object id='10' type='A B' gid='7' x='-1' y='2'/></objectgroup>");
    expect_drawn("m.tmx", "0000 0000");
    assert_int_equal(constant_named("M_OBJECT_COUNT"), 3);
    assert_int_equal(constant_named("M_PROPERTY_TIME"), 90);
    assert_int_equal(constant_named("M_NAMED_START_HERE"), 1);
    assert_int_equal(field(0, "CLASS"), constant_named("M_CLASS_BEE"));
    assert_int_equal(field(0, "X"), 2);
    assert_int_equal(field(0, "Y"), 0);
    assert_int_equal(field(0, "TILE"), 10);
    assert_int_equal(field(0, "HITS"), 2);
    assert_int_equal(field(0, "SAYS"), constant_named("M_TEXT_BUZZ"));
    assert_int_equal(table_named("m_texts")->values.at[field(0, "SAYS") + 1], 'u');
    assert_int_equal(field(0, "TARGET"), -1);
    assert_int_equal(field(1, "TARGET"), 0);
    assert_int_equal(field(1, "DROP_COUNT"), 3);
    assert_int_equal(field(1, "GLOW_HIGH") << 16 | (uint16_t)field(1, "GLOW"), 0x81FF02);
    assert_int_equal(field(1, "POINTS"), 1);
    assert_string_equal(table_text("m_lists"), "0 4 4 1 7 0");
    assert_int_equal(field(2, "CLASS"), constant_named("M_CLASS_A_B"));
    assert_int_equal(field(1, "CLASS"), constant_named("M_CLASS_A_B_2"));
    expect_drawn("m.tmx show=bee", "00CC 00CC");
    expect_drawn("m.tmx show=cast", "12CC 34CC");
}

TEST(a_picture_is_a_map_too) {
    save_sprite("wide.png", "12121 34.43", true);
    load_art(&sixteen_colours, "wide.png map cell=2x1");
    assert_string_equal(map_rows(loaded.maps.at), "12121 34043");
    assert_int_equal(loaded.maps.at->cells.count, 5);
    expect_drawn("wide.png map crop=1,1,3,1 background=ffffff", "4F4");
    expect_refusal(&true_colour, "wide.png map frame=2x2", "--cell");
    expect_refusal(&true_colour, "wide.png cell=2x2", "pass --map");
    bs_picture strip = bs_picture_new(20000, 16);
    strip.pixels[19999] = BS_OPAQUE | 0x123456;
    save_picture("strip.png", &strip);
    bs_picture_free(&strip);
    load_art(&true_colour, "strip.png map");
    assert_int_equal(loaded.maps.at->cells.count, 2);
}

TEST(what_cannot_be_drawn_is_refused_with_the_reason) {
    const char *const good = layer("name='ground'", "1,2");
    const struct {
        const char *attributes, *contents, *message;
    } cases[] = {
        {"width='2' height='1'", text("<tileset firstgid='1' source='gone.tsx'/>%s", good),
         "m.tmx: needs the tileset gone.tsx"},
        {"width='2' height='1'",
         "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='gone.png'/></tileset>",
         "m.tmx: needs the picture gone.png"},
        {"width='2' height='1'", "<tileset firstgid='1' source='m.tmx'/>", "some other kind of file"},
        {"width='2' height='1'", text(TILESET("") "%s", layer("name='ground'", "1,5")),
         "the layer \"ground\" has tile number 5 at column 1, row 0"},
        {"width='2' height='1'", text(TILESET("") "%s", layer("", "1")), "do not fill its width and height"},
        {"width='2' height='1'", text(TILESET("") "%s", layer("", "1,-2")), "not a tile's number"},
        {"width='2' height='1'",
         "<layer width='2' height='1'><data encoding='base64' compression='zlib'>AAAA</data></layer>",
         "damaged"},
        {"width='2' height='1'",
         "<tileset firstgid='1' tilewidth='2' tileheight='2' columns='3'><image "
         "source='tiles.png'/></tileset>",
         "saved with 3 columns, but its picture now has 4"},
        {"width='2000000000' height='2000000000'", "", "over the limit of 32767 a side"},
        {"width='2000' height='2000'", "", "2000 x 2000 cells is over the limit"},
        {"width='two' height='1'", "", "\"width\" is \"two\""},
        {"width='2' height='1' infinite='1'", "", "the map is empty"},
        {"width='2' height='1'", "\n<layer>", "m.tmx: line 2: the XML is cut off"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        write_map(cases[i].attributes, cases[i].contents);
        expect_refusal(&true_colour, "m.tmx", cases[i].message);
    }
    const char *const slanted[] = {"isometric", "staggered", "hexagonal"};
    for (size_t i = 0; i < BS_COUNT(slanted); i++) {
        write_text("m.tmx", text("<map orientation='%s'/>", slanted[i]));
        expect_refusal(&true_colour, "m.tmx", text("the map is %s, and only an orthogonal one", slanted[i]));
    }
    write_text("set.tsx", "<tileset/>");
    expect_refusal(&true_colour, "set.tsx", "is a Tiled tileset");
}

// The rest is held to Tiled's own renderer, where that is installed.
#define OFFSCREEN "QT_QPA_PLATFORM=offscreen HOME=$PWD XDG_RUNTIME_DIR=$PWD "

static void need_tiled(void) {
    char *path = bs_find_program("tmxrasterizer");
    bool found = path != NULL;
    free(path);
    if (!found)
        skip();
}

static void expect_as_tiled_draws(const char *theirs, const char *ours, int tolerance) {
    succeed(OFFSCREEN "tmxrasterizer --no-smoothing %s tiled.png", theirs);
    load_art(&true_colour, ours);
    bs_picture whole = load_picture("tiled.png"), actual = picture_of_map(loaded.maps.at);
    // Tiled adds room for layers' offsets. Ours only go right and down, so the corner is the same.
    bs_picture expected = bs_picture_new(actual.width, actual.height);
    for (int y = 0; y < actual.height; y++)
        memcpy(&expected.pixels[y * actual.width], &whole.pixels[y * whole.width], (size_t)actual.width * 4);
    assert_same_picture(&expected, &actual, "tiled", tolerance);
    bs_picture_free(&whole);
    bs_picture_free(&expected);
    bs_picture_free(&actual);
}

static void save_noise(bs_random *random, const char *path, int width, int height, bool with_holes) {
    bs_picture picture = bs_picture_new(width, height);
    for (int i = 0; i < width * height; i++) {
        int kind = with_holes ? bs_random_below(random, 4) : 2;
        uint32_t colour = BS_OPAQUE | (uint32_t)bs_random_next(random);
        picture.pixels[i] = kind == 0 ? 0 : kind == 1 ? BS_OPAQUE | BS_MAGENTA : colour;
    }
    save_picture(path, &picture);
    bs_picture_free(&picture);
}

static uint32_t random_cell(bs_random *random, uint32_t flips) {
    static const uint32_t numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 23};
    uint32_t number = numbers[bs_random_below(random, BS_COUNT(numbers))];
    return number | ((uint32_t)bs_random_next(random) & flips);
}

static const char *random_layer(bs_random *random, bool translucent) {
    uint32_t cells[9 * 7];
    for (size_t i = 0; i < BS_COUNT(cells); i++)
        cells[i] =
            bs_random_below(random, 3) ? 0 : random_cell(random, FLIP_ACROSS | FLIP_DOWN | FLIP_DIAGONAL);
    return text("<layer width='9' height='7' offsetx='%d' offsety='%d' %s>"
                "<data encoding='base64' compression='gzip'>%s</data></layer>",
                bs_random_below(random, 6), bs_random_below(random, 3),
                translucent ? "opacity='0.6' tintcolor='#80ffc0'" : "",
                packed("gzip", cells, BS_COUNT(cells)));
}

static const char *random_objects(bs_random *random) {
    const char *objects = "";
    for (int i = 1; i <= 8; i++) {
        uint32_t cell = random_cell(random, FLIP_ACROSS | FLIP_DOWN);
        bool is_square = (cell & 0xFF) <= 6;
        objects = text("%s<object id='%d' gid='%u' x='%d' y='%d' rotation='%d' %s/>", objects, i, cell,
                       bs_random_below(random, 72), bs_random_below(random, 56),
                       90 * bs_random_below(random, 4), is_square ? "width='16' height='24'" : "");
    }
    return text("<objectgroup name='things' draworder='%s'>%s</objectgroup>",
                bs_random_below(random, 2) ? "index" : "topdown", objects);
}

TEST(random_maps_with_every_feature_draw_as_in_tiled) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    need_tiled();
    for (int round = 0; round < rounds(4, 200); round++) {
        bs_random random = {(uint64_t)round};
        bool translucent = round % 3 == 2;
        save_noise(&random, "spaced.png", 2 + 3 * 8 + 2 * 3, 2 + 2 * 8 + 3, true);
        save_noise(&random, "tall.png", 2 * 10, 2 * 14, true);
        save_noise(&random, "one.png", 4, 6, true);
        save_noise(&random, "two.png", 20, 12, true);
        save_noise(&random, "sky.png", 13, 11, false);
        write_text("tall.tsx", "<tileset name='b' tilewidth='10' tileheight='14' objectalignment='center'>"
                               "<tileoffset x='-3' y='2'/><image source='tall.png'/></tileset>");
        const char *back = random_layer(&random, false), *middle = random_layer(&random, translucent);
        const char *objects = random_objects(&random), *front = random_layer(&random, false);
        write_text(
            "random.tmx",
            text("<map version='1.8' orientation='orthogonal' renderorder='%s' width='9' height='7' "
                 "tilewidth='8' "
                 "tileheight='8'><tileset firstgid='1' name='a' tilewidth='8' tileheight='8' margin='2' "
                 "spacing='3'>"
                 "<image source='spaced.png' trans='ff00ff'/></tileset><tileset firstgid='7' "
                 "source='tall.tsx'/>"
                 "<tileset firstgid='20' name='c' tilewidth='20' tileheight='12' columns='0'><tile id='0'>"
                 "<image source='one.png'/></tile><tile id='3'><image source='two.png'/></tile></tileset>"
                 "<imagelayer offsetx='5' offsety='3' repeatx='1' repeaty='1'><image "
                 "source='sky.png'/></imagelayer>"
                 "%s<group offsetx='2' opacity='%s'>%s<imagelayer offsetx='30' offsety='9'><image "
                 "source='two.png'/>"
                 "</imagelayer></group>%s%s</map>",
                 orders[round % 4], back, translucent ? "0.8" : "1", middle, objects, front));
        expect_as_tiled_draws("random.tmx", "random.tmx show=things", translucent ? 4 : 0);
        if (round % 4 == 0) {
            succeed(OFFSCREEN "tiled --export-map json random.tmx random.tmj");
            expect_as_tiled_draws("random.tmx", "random.tmj show=things", translucent ? 4 : 0);
        }
    }
}

TEST(the_corpus_map_draws_as_in_tiled) {
    need_tiled();
    succeed("cp %s/* .", corpus("formats/maps/tiled"));
    expect_as_tiled_draws("--hide-layer Objects orthogonal-outside.tmx", "orthogonal-outside.tmx", 0);
    assert_contains(load_diagnostics.warnings.at[0], "pass --show");
    assert_int_equal(constant_named("ORTHOGONAL_OUTSIDE_OBJECT_COUNT"), 29);
    succeed("sed -E '/<object id=\"([1-6]|37)\"/,/<\\/object>/d' orthogonal-outside.tmx > scenery.tmx");
    expect_as_tiled_draws("scenery.tmx", "scenery.tmx show=Objects", 0);
}

RUN_TESTS(CASE(every_encoding_gives_the_same_map), CASE(layers_are_flattened_and_equal_cells_shared),
          CASE(an_infinite_map_is_cut_to_its_tiles), CASE(animations_that_overlap_are_followed_together),
          CASE(a_game_can_take_tiles_away_and_put_others_in), CASE(tiles_and_collision_layers_become_tables),
          CASE(objects_become_a_table_and_their_names_stay_text), CASE(a_picture_is_a_map_too),
          CASE(what_cannot_be_drawn_is_refused_with_the_reason),
          CASE(random_maps_with_every_feature_draw_as_in_tiled), CASE(the_corpus_map_draws_as_in_tiled))
