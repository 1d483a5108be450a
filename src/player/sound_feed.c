#include "player/sound_feed.h"

#define MOST_STRETCH 0.005

void bs_feed_sound(bs_sound_feed *feed, const int16_t *samples, size_t count, size_t queued) {
    feed->out.count = 0;
    if (queued > (size_t)4 * BS_SAMPLES_AHEAD) // the device has stalled, or there is none
        return;
    for (size_t i = 0; !queued && i < BS_SAMPLES_AHEAD; i++) // at the start, and after a pause
        *BS_APPEND(feed->out) = feed->previous;
    double excess = queued ? ((double)queued - BS_SAMPLES_AHEAD) / BS_SAMPLES_AHEAD : 0;
    double step = 1 + MOST_STRETCH * BS_MAX(-1, BS_MIN(2 * excess, 1));
    for (size_t i = 0; i < count; i++) {
        while (feed->position < 1) {
            *BS_APPEND(feed->out) =
                (int16_t)(feed->previous + (samples[i] - feed->previous) * feed->position);
            feed->position += step;
        }
        feed->position -= 1;
        feed->previous = samples[i];
    }
}
