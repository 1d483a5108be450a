// The 32 directions.
#include "rocks.h"

const int step_across[DIRECTIONS] = {0,    25,   49,   71,   91,   106,  118, 126, 128, 126, 118,
                                     106,  91,   71,   49,   25,   0,    -25, -49, -71, -91, -106,
                                     -118, -126, -128, -126, -118, -106, -91, -71, -49, -25};
const int step_down[DIRECTIONS] = {-256, -251, -237, -213, -181, -142, -98,  -50,  0,    50,  98,
                                   142,  181,  213,  237,  251,  256,  251,  237,  213,  181, 142,
                                   98,   50,   0,    -50,  -98,  -142, -181, -213, -237, -251};

// How many of an eighth's four steps a slope has passed. The tangents between them are near 0.1, 0.3, 0.5 and
// 0.8.
static unsigned char steps_of_slope(unsigned char less, unsigned char more) {
    unsigned char eighth = more >> 3, half = more >> 1;
    if (less <= half)
        return less < eighth ? 0 : less <= (more >> 2) ? 1 : 2;
    return less < more - eighth ? 3 : 4;
}

unsigned char direction_between(unsigned char from, unsigned char to) {
    unsigned char from_column = HIGH_BYTE(object_x[from]), to_column = HIGH_BYTE(object_x[to]);
    // Rows count in twos, as columns do.
    unsigned char from_row = HIGH_BYTE(object_y[from]) >> 1, to_row = HIGH_BYTE(object_y[to]) >> 1;
    unsigned char across = to_column > from_column ? to_column - from_column : from_column - to_column;
    unsigned char down = to_row > from_row ? to_row - from_row : from_row - to_row;
    unsigned char direction = across < down ? steps_of_slope(across, down) : 8 - steps_of_slope(down, across);
    if (to_row > from_row)
        direction = 16 - direction;
    return (to_column < from_column ? DIRECTIONS - direction : direction) & (DIRECTIONS - 1);
}
