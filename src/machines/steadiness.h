// Judges the rows that a beam scans against the pictures that a game says it has finished.
//   torn:      the rows of a frame equal no one finished picture
//   flickered: a pixel equals neither the finished picture before it nor the one after
#pragma once

#include "machines/machine.h"

typedef struct bs_steadiness bs_steadiness;

// A frame that began before the first finished picture is not judged.
bs_steadiness *bs_steadiness_new(int width, int height, bs_statistics *statistics);
void bs_steadiness_free(bs_steadiness *judge);

// Rows come in order, from 0.
void bs_row_scanned(bs_steadiness *judge, int row, const uint32_t *pixels);

// Where the next finished picture is to be put, before bs_picture_finished is called.
uint32_t *bs_next_picture(bs_steadiness *judge);
void bs_picture_finished(bs_steadiness *judge);

void bs_transfer_steadiness(bs_steadiness *judge, bs_snapshot *snapshot);
