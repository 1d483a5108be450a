// What the screens, the view and the terrain share.
#pragma once

#include "flight.h"

#include <stddef.h>

enum { OWN_TERRAINS = 4, MOST_TERRAINS = 9, LOW_FUEL = FULL_TANK / 5 };

extern craft_state craft;
extern uint16_t score;
extern int16_t terrain; // from 1

// terrain.c
extern kit_tiles *ground;
const char *terrain_file(int number);
int last_terrain(void);               // a player's own follow the game's, for as long as their numbers run on
const char *load_terrain(int number); // NULL, or what is wrong with the file
void free_terrain(void);

// view.c
typedef enum { UNSEEN, WHOLE, WRECKED } craft_look;

// Begins a screen. What `paint` draws, if it is not NULL, must keep clear of the craft.
void set_scene(void (*paint)(void), craft_look look);
void wreck_craft(void);
void set_banner(const char *text); // or NULL
void draw_frame(void);
void centre(void (*print)(int x, int y, const char *text), int y, const char *text);
