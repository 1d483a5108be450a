#include "machines/machine.h"
#include "machines/steadiness.h"

typedef struct {
    uint64_t image_hash, size;
} heading;

void bs_transfer(bs_snapshot *snapshot, void *bytes, size_t size) {
    if (!size)
        return;
    if (!bs_is_loading(snapshot)) {
        bs_buffer_add(snapshot->saved, bytes, size);
        return;
    }
    const uint8_t *saved = bs_take(&snapshot->rest, size);
    if (saved)
        memcpy(bytes, saved, size);
}

void bs_transfer_buffer(bs_snapshot *snapshot, bs_buffer *buffer) {
    size_t size = buffer->size;
    BS_TRANSFER(snapshot, size);
    if (size != buffer->size) {
        bs_buffer_free(buffer);
        bs_buffer_extend(buffer, size);
    }
    bs_transfer(snapshot, buffer->data, size);
}

void bs_transfer_picture(bs_snapshot *snapshot, bs_picture *picture) {
    int width = picture->width, height = picture->height;
    BS_TRANSFER(snapshot, width);
    BS_TRANSFER(snapshot, height);
    if (width != picture->width || height != picture->height) {
        bs_picture_free(picture);
        *picture = bs_picture_new(width, height);
    }
    bs_transfer(snapshot, picture->pixels, bs_picture_pixels(picture) * sizeof *picture->pixels);
}

void *bs_transfer_elements(bs_snapshot *snapshot, void *elements, size_t *count, size_t *capacity,
                           size_t size) {
    BS_TRANSFER(snapshot, *count);
    if (*count > *capacity) {
        *capacity = *count;
        elements = bs_resize(elements, *count * size);
    }
    bs_transfer(snapshot, elements, *count * size);
    return elements;
}

static void transfer_machine(bs_machine *machine, bs_snapshot *snapshot) {
    BS_TRANSFER_MEMBERS(snapshot, machine, seconds, fault);
    bs_transfer_picture(snapshot, &machine->screen);
    machine->type->transfer(machine, snapshot);
    if (machine->judge)
        bs_transfer_steadiness(machine->judge, snapshot);
    BS_TRANSFER_VECTOR(snapshot, machine->sound);
}

void bs_save_state(bs_machine *machine, bs_buffer *state) {
    state->size = 0;
    bs_buffer_extend(state, sizeof(heading));
    transfer_machine(machine, &(bs_snapshot){.saved = state});
    memcpy(state->data, &(heading){.image_hash = machine->image_hash, .size = state->size}, sizeof(heading));
}

bool bs_load_state(bs_machine *machine, const bs_buffer *state) {
    bs_snapshot snapshot = {.rest = {.data = state->data, .left = state->size}};
    heading found = {0};
    BS_TRANSFER(&snapshot, found);
    if (found.image_hash != machine->image_hash || found.size != state->size)
        return false;
    transfer_machine(machine, &snapshot);
    machine->watchpoint_hit = false;
    return true;
}
