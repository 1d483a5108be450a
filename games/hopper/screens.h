// The screens before and after a game. Each is drawn once, and then has its sprites placed in every frame.
#pragma once

void draw_title(void);
void place_title(int time);

void draw_game_over(void);
void place_game_over(int time);

void draw_victory(void);
void place_victory(int time);
