// LDtk's projects: what their levels draw, the tables that they give, and what is refused.
#include "support/loaded_art.h"

#include <math.h>

// JSON is written here with single quotes.
static void write_json(const char *path, const char *json) {
    char *copy = text("%s", json);
    for (char *quote; (quote = strchr(copy, '\''));)
        *quote = '"';
    write_text(path, copy);
}

static void write_project(const char *levels) {
    save_sprite("tiles.png", "....... .12.9.. .34..9. .......", true);
    write_json(
        "w.ldtk",
        text("{'defs':{'tilesets':[{'uid':1,'relPath':'tiles.png','pxWid':7,'pxHei':4,'tileGridSize':2,"
             "'padding':1,'spacing':1,'enumTags':[{'enumValueId':'Spike','tileIds':[1]}],"
             "'customData':[{'tileId':0,'data':'moss'}]}],'layers':[{'uid':5,'intGridValues':["
             "{'value':2,'identifier':'water','color':'#7000ff'}]}]},%s}",
             levels));
}

static const char *level(const char *name, const char *more, const char *layers) {
    return text(
        "{'identifier':'%s','pxWid':4,'pxHei':2,'worldX':40,'__bgColor':'#f0f0f0',%s'layerInstances':[%s]}",
        name, more, layers);
}

static const char *tiles(const char *key, const char *list) {
    return text("{'__identifier':'Art','__type':'Tiles','__gridSize':2,'__tilesetDefUid':1,'%s':[%s]}", key,
                list);
}

static const char water[] =
    "{'__identifier':'Ground','__type':'IntGrid','__gridSize':1,'__cWid':4,'__cHei':2,"
    "'layerDefUid':5,'__tilesetDefUid':null,'intGridCsv':[0,0,0,0,0,0,2,2]}";

TEST(layers_are_drawn_from_the_last_to_the_first) {
    const char *front =
        tiles("autoLayerTiles", "{'px':[0,0],'src':[4,1],'f':0},{'px':[2,0],'src':[4,1],'f':1}");
    const char *back = tiles("gridTiles", "{'px':[0,0],'src':[1,1],'f':3}");
    write_project(text("'levels':[%s]", level("One", "", text("%s,%s,%s", front, back, water))));
    load_art(&true_colour, "w.ldtk");
    assert_string_equal(loaded.maps.at->name, "w");
    assert_string_equal(map_rows(loaded.maps.at), "93F9 2997");
    assert_string_equal(table_text("w_layer_Ground"), "0 0 0 0 0 0 2 2");
    assert_int_equal(constant_named("W_LAYER_GROUND_COLUMNS"), 4);
    assert_int_equal(constant_named("W_VALUE_GROUND_WATER"), 2);
    assert_int_equal(constant_named("W_WORLD_X"), 40);
    const int32_t *kinds = table_named("w_tiles")->values.at;
    assert_int_equal(table_named("w_tile_Spike")->values.at[kinds[1]], 1);
    assert_int_equal(table_named("w_tile_data")->values.at[kinds[0]], constant_named("W_TEXT_MOSS"));
    assert_int_equal(table_named("w_tile_data")->values.at[kinds[1]], 0);
}

TEST(a_background_picture_is_cropped_and_scaled) {
    write_project(
        text("'levels':[%s]", level("One",
                                    "'bgRelPath':'tiles.png','__bgPos':{'topLeftPx':[0,0],'scale':[2,1],"
                                    "'cropRect':[1,2,2,1]},",
                                    "")));
    load_art(&true_colour, "w.ldtk");
    assert_string_equal(map_rows(loaded.maps.at), "3344 FFFF");
}

TEST(levels_may_be_in_files_and_worlds_and_share_their_numbers) {
    const char *entities = "{'__identifier':'Cast','__type':'Entities','__gridSize':2,'entityInstances':["
                           "{'__identifier':'Key','iid':'k','px':[1,1],'__pivot':[0,0],'width':1,'height':1},"
                           "{'__identifier':'Door','iid':'d','px':[3,2],'__pivot':[0.5,1],'width':2,'height':"
                           "2,'fieldInstances':["
                           "{'__identifier':'key','__type':'EntityRef','__value':{'entityIid':'k'}},"
                           "{'__identifier':'to','__type':'Point','__value':{'cx':5,'cy':6}},"
                           "{'__identifier':'speed','__type':'Float','__value':2},"
                           "{'__identifier':'path','__type':'Array<Point>','__value':[{'cx':1,'cy':0}]}]}]}";
    succeed("mkdir -p w");
    write_json("w/Cave.ldtkl",
               level("Cave", "", text("%s,%s", entities, tiles("gridTiles", "{'px':[2,0],'src':[1,1]}"))));
    write_project(
        text("'levels':[],'worlds':[{'levels':[%s,{'identifier':'Cave','externalRelPath':'w/Cave.ldtkl',"
             "'layerInstances':null}]}]",
             level("Lake", "", water)));
    load_art(&true_colour, "w.ldtk");
    assert_int_equal(loaded.maps.count, 2);
    assert_string_equal(map_rows(&loaded.maps.at[1]), "FF12 FF34");
    assert_int_equal(constant_named("LAKE_OBJECT_COUNT"), 0);
    const int32_t *door = table_named("Cave_objects")->values.at + constant_named("W_FIELDS");
    assert_int_equal(door[constant_named("W_FIELD_CLASS")], constant_named("W_CLASS_DOOR"));
    assert_int_equal(door[constant_named("W_FIELD_X")], 2);
    assert_int_equal(door[constant_named("W_FIELD_Y")], 0);
    assert_int_equal(door[constant_named("W_FIELD_KEY")], 0);
    assert_int_equal(door[constant_named("W_FIELD_TO_Y")], 12);
    assert_int_equal(door[constant_named("W_FIELD_SPEED")], 512);
    assert_string_equal(table_text("w_lists"), "0 2 2 0");
    load_art(&true_colour, "w.ldtk level=cave name=x");
    assert_int_equal(loaded.maps.count, 1);
    assert_int_equal(constant_named("X_OBJECT_COUNT"), 2);
    expect_refusal(&true_colour, "w.ldtk level=Cove", "--level Cove: no map has a level");
    expect_refusal(&true_colour, "w/Cave.ldtkl", "Pass the project's .ldtk file");
    succeed("rm w/Cave.ldtkl");
    expect_refusal(&true_colour, "w.ldtk", "w.ldtk: needs the level w/Cave.ldtkl");
}

TEST(a_bad_tile_or_a_missing_tileset_is_refused) {
    write_project(text("'levels':[%s]", level("One", "", tiles("gridTiles", "{'px':[2,0],'src':[70,1]}"))));
    expect_refusal(&true_colour, "w.ldtk", "\"Art\" of One has a tile at (2, 0) that comes from (70, 1)");
    succeed("rm tiles.png");
    expect_refusal(&true_colour, "w.ldtk", "w.ldtk: needs the picture tiles.png");
    write_project("'levels':[{'pxWid':40000,'pxHei':16,'layerInstances':[]}]");
    expect_refusal(&true_colour, "w.ldtk", "40000 x 16 pixels is over the limit");
}

TEST(long_names_still_make_labels_that_easy68k_can_tell_apart) {
#define GUARD(side)                                                                                          \
    "{'__identifier':'The_guard_of_the_great_gate_to_the_" side "','px':[0,0],'__pivot':[0,0]}"
    const char *cast =
        "{'__type':'Entities','__gridSize':2,'entityInstances':[" GUARD("east") "," GUARD("west") "]}";
    write_project(text("'levels':[%s,%s]", level("One", "", cast), level("Two", "", water)));
    succeed("mv w.ldtk Typical_2D_platformer_example.ldtk");
    outcome result = shell("blitsmith compile -t easy68k Typical*.ldtk --effort 0 -o w.X68");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "TO_THE_WEST from an earlier label");
    assert_contains(read_text("w.X68"), "TYPICAL_2D_FIELD_X");
}

static int item(const json_t *object, const char *key, size_t index) {
    return (int)json_integer_value(json_array_get(json_object_get(object, key), index));
}

// As LDtk's documentation tells an importer to: each tile is copied from `src` to `px`.
static void paint_layer(const json_t *layer, bs_picture *canvas) {
    const char *name = json_string_value(json_object_get(layer, "__tilesetRelPath"));
    if (!name)
        return;
    bs_picture tileset = load_picture(corpus(text("formats/maps/ldtk/%s", name)));
    int size = (int)json_figure(layer, "__gridSize", NULL);
    double opacity = json_figure(layer, "__opacity", NULL);
    const json_t *list = json_object_get(layer, "autoLayerTiles");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *tile = json_array_get(list, i);
        int flips = (int)json_figure(tile, "f", NULL);
        for (int at = 0; at < size * size; at++) {
            int x = item(tile, "px", 0) + at % size, y = item(tile, "px", 1) + at / size;
            if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
                continue;
            int from_x = item(tile, "src", 0) + (flips & 1 ? size - 1 - at % size : at % size);
            int from_y = item(tile, "src", 1) + (flips & 2 ? size - 1 - at / size : at / size);
            uint32_t over = tileset.pixels[from_y * tileset.width + from_x], mixed = BS_OPAQUE;
            uint32_t *under = &canvas->pixels[y * canvas->width + x];
            double share = opacity * (over >> 24) / 255;
            for (int shift = 0; shift < 24; shift += 8)
                mixed |=
                    (uint32_t)lround((over >> shift & 0xFF) * share + (*under >> shift & 0xFF) * (1 - share))
                    << shift;
            *under = mixed;
        }
    }
    bs_picture_free(&tileset);
}

TEST(the_corpus_projects_draw_as_a_plain_importer_draws_them) {
    const char *const projects[] = {"AutoLayers_5_Advanced.ldtk", "Typical_2D_platformer_example.ldtk"};
    succeed("cp -r %s/* .", corpus("formats/maps/ldtk"));
    for (size_t i = 0; i < BS_COUNT(projects); i++) {
        load_art(&true_colour, projects[i]);
        const json_t *levels = json_object_get(read_json(projects[i]), "levels");
        assert_int_equal(loaded.maps.count, json_array_size(levels));
        for (size_t n = 0; n < loaded.maps.count; n++) {
            const json_t *json = json_array_get(levels, n), *layers = json_object_get(json, "layerInstances");
            bs_picture expected =
                bs_picture_new((int)json_figure(json, "pxWid", NULL), (int)json_figure(json, "pxHei", NULL));
            uint32_t background =
                (uint32_t)strtoul(json_string_value(json_object_get(json, "__bgColor")) + 1, NULL, 16);
            for (size_t at = 0; at < bs_picture_pixels(&expected); at++)
                expected.pixels[at] = BS_OPAQUE | background;
            for (size_t depth = json_array_size(layers); depth > 0; depth--)
                paint_layer(json_array_get(layers, depth - 1), &expected);
            bs_picture actual = picture_of_map(&loaded.maps.at[n]);
            assert_same_picture(&expected, &actual, "ldtk", 3);
            bs_picture_free(&expected);
            bs_picture_free(&actual);
        }
    }
}

RUN_TESTS(CASE(layers_are_drawn_from_the_last_to_the_first), CASE(a_background_picture_is_cropped_and_scaled),
          CASE(levels_may_be_in_files_and_worlds_and_share_their_numbers),
          CASE(long_names_still_make_labels_that_easy68k_can_tell_apart),
          CASE(a_bad_tile_or_a_missing_tileset_is_refused),
          CASE(the_corpus_projects_draw_as_a_plain_importer_draws_them))
