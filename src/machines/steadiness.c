// A frame can be judged only once the next picture is finished, since the beam may have shown that one early.
// Until then, the hash of each frame that equals no recent picture is kept, and so are the pixels that differ
// from the last picture.
#include "machines/steadiness.h"

enum { RECENT_PICTURES = 4, MOST_PENDING = 64 };

// A frame with rows that differ from the picture before them, kept until the picture after is known.
typedef struct {
    uint64_t frame;
    uint32_t *pixels; // 0 where a pixel was as before; scanned pixels are opaque
} pending_frame;

struct bs_steadiness {
    size_t width, height;
    bs_statistics *statistics;
    uint32_t *finished, *next;
    uint64_t pictures, recent[RECENT_PICTURES]; // their number, and the hashes of the last
    uint64_t frame, frame_hash, last_flickered;
    bool judging; // this frame began after the first picture
    BS_VECTOR(pending_frame) pending;
    BS_VECTOR(uint64_t) unmatched; // hashes of frames that the next picture may yet equal
};

bs_steadiness *bs_steadiness_new(int width, int height, bs_statistics *statistics) {
    bs_steadiness *judge = bs_alloc(1, sizeof *judge);
    *judge = (bs_steadiness){
        .width = (size_t)width, .height = (size_t)height, .statistics = statistics, .frame = 1};
    judge->finished = bs_alloc(judge->width * judge->height, sizeof(uint32_t));
    judge->next = bs_alloc(judge->width * judge->height, sizeof(uint32_t));
    return judge;
}

static void drop_pending(bs_steadiness *judge) {
    BS_EACH(pending_frame, each, judge->pending)
        free(each->pixels);
    judge->pending.count = 0;
}

void bs_steadiness_free(bs_steadiness *judge) {
    if (!judge)
        return;
    drop_pending(judge);
    free(judge->next);
    free(judge->pending.at);
    free(judge->unmatched.at);
    free(judge->finished);
    free(judge);
}

static uint64_t hash_pixels(uint64_t hash, const uint32_t *pixels, size_t count) {
    for (size_t i = 0; i + 1 < count; i += 2) {
        hash = (hash ^ pixels[i] ^ (uint64_t)pixels[i + 1] << 32) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    return hash;
}

static bool is_recent(const bs_steadiness *judge, uint64_t hash) {
    for (size_t i = 0; i < RECENT_PICTURES; i++)
        if (judge->recent[i] == hash)
            return true;
    return false;
}

// A game that draws for a second without finishing a picture has its later frames judged as one.
static void keep_changed_pixels(bs_steadiness *judge, size_t start, const uint32_t *pixels) {
    size_t count = judge->pending.count;
    if (!count || (judge->pending.at[count - 1].frame != judge->frame && count < MOST_PENDING))
        *BS_APPEND(judge->pending) = (pending_frame){
            .frame = judge->frame, .pixels = bs_alloc(judge->width * judge->height, sizeof(uint32_t))};
    uint32_t *kept = judge->pending.at[judge->pending.count - 1].pixels + start;
    for (size_t x = 0; x < judge->width; x++)
        if (pixels[x] != judge->finished[start + x])
            kept[x] = pixels[x];
}

void bs_row_scanned(bs_steadiness *judge, int row, const uint32_t *pixels) {
    size_t start = (size_t)row * judge->width;
    judge->judging |= row == 0 && judge->pictures;
    if (!judge->judging)
        return;
    judge->frame_hash = hash_pixels(row ? judge->frame_hash : 0, pixels, judge->width);
    if (memcmp(pixels, &judge->finished[start], judge->width * sizeof *pixels) != 0)
        keep_changed_pixels(judge, start, pixels);
    if ((size_t)row + 1 < judge->height)
        return;
    if (!is_recent(judge, judge->frame_hash))
        *BS_APPEND(judge->unmatched) = judge->frame_hash;
    judge->frame++;
}

uint32_t *bs_next_picture(bs_steadiness *judge) {
    return judge->next;
}

void bs_picture_finished(bs_steadiness *judge) {
    uint32_t *pixels = judge->next;
    size_t count = judge->width * judge->height;
    BS_EACH(pending_frame, each, judge->pending) {
        bool flickered = false;
        for (size_t i = 0; i < count; i++)
            flickered |= each->pixels[i] && each->pixels[i] != pixels[i];
        if (flickered && each->frame != judge->last_flickered) {
            judge->statistics->flickered_frames++;
            judge->last_flickered = each->frame;
        }
    }
    uint64_t hash = hash_pixels(0, pixels, count);
    judge->recent[judge->pictures % RECENT_PICTURES] = hash;
    judge->pictures++;
    BS_EACH(const uint64_t, frame_hash, judge->unmatched)
        judge->statistics->torn_frames += *frame_hash != hash;
    judge->unmatched.count = 0;
    drop_pending(judge);
    judge->next = judge->finished;
    judge->finished = pixels;
}

void bs_transfer_steadiness(bs_steadiness *judge, bs_snapshot *snapshot) {
    size_t area = judge->width * judge->height, pending = judge->pending.count;
    bs_transfer(snapshot, judge->finished, area * sizeof(uint32_t));
    BS_TRANSFER_MEMBERS(snapshot, judge, pictures, judging);
    BS_TRANSFER(snapshot, pending);
    if (bs_is_loading(snapshot))
        drop_pending(judge);
    for (size_t i = 0; i < pending; i++) {
        if (bs_is_loading(snapshot))
            BS_APPEND(judge->pending)->pixels = bs_alloc(area, sizeof(uint32_t));
        BS_TRANSFER(snapshot, judge->pending.at[i].frame);
        bs_transfer(snapshot, judge->pending.at[i].pixels, area * sizeof(uint32_t));
    }
    BS_TRANSFER_VECTOR(snapshot, judge->unmatched);
}
