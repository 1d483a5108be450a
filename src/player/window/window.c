#include "player/window/window.h"

#include <SDL.h>

enum { MOST_PADS = 4, STICK_THRESHOLD = 14000, DEVICE_SAMPLES = 512 };

struct bs_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height;
    SDL_AudioDeviceID sound;
    SDL_GameController *pads[MOST_PADS];
    bs_input held;
    char title[200];
};

static void close_window(bs_window *self) {
    if (self->renderer)
        SDL_DestroyRenderer(self->renderer);
    if (self->window)
        SDL_DestroyWindow(self->window);
    SDL_Quit();
    free(self);
}

static int largest_scale(int width, int height) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0)
        return 1;
    return BS_MAX(BS_MIN(room.w * 9 / 10 / width, room.h * 9 / 10 / height), 1);
}

// With no display SDL settles for a driver that shows nothing, and the game would run unseen.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) ||
           SDL_SetError("there is no display") == 0;
}

static bs_window *open_window(int width, int height, int scale, bool fullscreen, int sample_rate,
                              const char **reason) {
    bs_window *self = calloc(1, sizeof *self);
    if (self && SDL_Init(SDL_INIT_VIDEO) == 0 && has_display()) {
        scale = scale ? scale : largest_scale(width, height);
        self->window = SDL_CreateWindow("Blitsmith", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        width * scale, height * scale,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                            (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
        self->renderer = self->window ? SDL_CreateRenderer(self->window, -1, 0) : NULL;
    }
    if (!self || !self->renderer) {
        *reason = SDL_GetError();
        free(self);
        return NULL;
    }
    // The game goes on without either of these.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        self->sound = SDL_OpenAudioDevice(
            NULL, 0,
            &(SDL_AudioSpec){
                .freq = sample_rate, .format = AUDIO_S16SYS, .channels = 1, .samples = DEVICE_SAMPLES},
            NULL, 0);
    SDL_PauseAudioDevice(self->sound, 0);
    return self;
}

static int key_of(SDL_Keycode code) {
    switch (code) {
    case SDLK_LEFT: return BS_KEY_LEFT;
    case SDLK_RIGHT: return BS_KEY_RIGHT;
    case SDLK_UP: return BS_KEY_UP;
    case SDLK_DOWN: return BS_KEY_DOWN;
    case SDLK_LSHIFT:
    case SDLK_RSHIFT: return BS_KEY_SHIFT;
    case SDLK_LCTRL:
    case SDLK_RCTRL: return BS_KEY_CONTROL;
    case SDLK_LALT:
    case SDLK_RALT: return BS_KEY_ALT;
    case SDLK_LGUI:
    case SDLK_RGUI: return BS_KEY_COMMAND;
    case SDLK_KP_ENTER: return BS_KEY_RETURN;
    default: return code > 0 && code <= BS_KEY_DELETE ? code : -1;
    }
}

static void handle_key(bs_window *self, const SDL_KeyboardEvent *event, bs_window_events *events) {
    int key = key_of(event->keysym.sym);
    bool down = event->type == SDL_KEYDOWN;
    if (key >= 0) {
        self->held.held[key] = down;
        events->input.held[key] |= down;
    }
    if (!down || (event->repeat && event->keysym.sym != SDLK_F6))
        return;
    switch (event->keysym.sym) {
    case SDLK_F3: events->overlay = true; break;
    case SDLK_F5:
    case SDLK_PAUSE: events->pause = true; break;
    case SDLK_F6: events->step = true; break;
    case SDLK_F10: events->quit = true; break;
    case SDLK_F11:
        SDL_SetWindowFullscreen(self->window, SDL_GetWindowFlags(self->window) & SDL_WINDOW_FULLSCREEN
                                                  ? 0
                                                  : SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case SDLK_F12: events->screenshot = true; break;
    default: break;
    }
}

// SDL has already scaled the places to the guest's screen.
static void handle_mouse(bs_window *self, const SDL_Event *event, bs_window_events *events) {
    if (event->type == SDL_MOUSEMOTION) {
        self->held.mouse_x = BS_MAX(BS_MIN(event->motion.x, self->width - 1), 0);
        self->held.mouse_y = BS_MAX(BS_MIN(event->motion.y, self->height - 1), 0);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        int button = event->button.button == SDL_BUTTON_LEFT    ? BS_MOUSE_LEFT
                     : event->button.button == SDL_BUTTON_RIGHT ? BS_MOUSE_RIGHT
                                                                : BS_MOUSE_MIDDLE;
        events->input.held[button] |= self->held.held[button] = event->type == SDL_MOUSEBUTTONDOWN;
    }
}

static void reopen_pads(bs_window *self) {
    for (int i = 0; i < MOST_PADS; i++) {
        SDL_GameControllerClose(self->pads[i]);
        self->pads[i] = i < SDL_NumJoysticks() ? SDL_GameControllerOpen(i) : NULL;
    }
}

static void read_pad(SDL_GameController *pad, bs_input *input) {
    static const SDL_GameControllerButton buttons[] = {
        SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_UP,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A,          SDL_CONTROLLER_BUTTON_B,
        SDL_CONTROLLER_BUTTON_X,         SDL_CONTROLLER_BUTTON_Y,          SDL_CONTROLLER_BUTTON_START,
        SDL_CONTROLLER_BUTTON_BACK,
    };
    for (size_t i = 0; i < BS_COUNT(buttons); i++)
        input->held[BS_PAD_LEFT + i] |= SDL_GameControllerGetButton(pad, buttons[i]);
    int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
        y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    input->held[x < 0 ? BS_PAD_LEFT : BS_PAD_RIGHT] |= abs(x) > STICK_THRESHOLD;
    input->held[y < 0 ? BS_PAD_UP : BS_PAD_DOWN] |= abs(y) > STICK_THRESHOLD;
}

static bs_window_events poll_window(bs_window *self) {
    bs_window_events events = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        events.quit |= event.type == SDL_QUIT;
        handle_mouse(self, &event, &events);
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            handle_key(self, &event.key, &events);
        if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED)
            reopen_pads(self);
    }
    for (int key = 0; key < BS_KEYS; key++)
        events.input.held[key] |= self->held.held[key];
    events.input.mouse_x = self->held.mouse_x;
    events.input.mouse_y = self->held.mouse_y;
    for (int i = 0; i < MOST_PADS; i++)
        if (self->pads[i])
            read_pad(self->pads[i], &events.input);
    return events;
}

static void show(bs_window *self, const bs_picture *picture, const char *title) {
    if (!self->texture || picture->width != self->width || picture->height != self->height) {
        if (self->texture)
            SDL_DestroyTexture(self->texture);
        self->width = picture->width;
        self->height = picture->height;
        self->texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_XRGB8888,
                                          SDL_TEXTUREACCESS_STREAMING, self->width, self->height);
        SDL_SetWindowMinimumSize(self->window, self->width, self->height);
        SDL_RenderSetLogicalSize(self->renderer, self->width, self->height);
        SDL_RenderSetIntegerScale(self->renderer, SDL_TRUE);
    }
    if (strcmp(title, self->title) != 0) {
        SDL_strlcpy(self->title, title, sizeof self->title);
        SDL_SetWindowTitle(self->window, self->title);
    }
    SDL_UpdateTexture(self->texture, NULL, picture->pixels, self->width * (int)sizeof *picture->pixels);
    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->texture, NULL, NULL);
    SDL_RenderPresent(self->renderer);
}

static void play(bs_window *self, const int16_t *samples, size_t count) {
    SDL_QueueAudio(self->sound, samples, (Uint32)(count * sizeof *samples));
}

static size_t samples_queued(bs_window *self) {
    return self->sound ? SDL_GetQueuedAudioSize(self->sound) / sizeof(int16_t) : SIZE_MAX;
}

const bs_window_api bs_window_functions = {open_window, poll_window,    show,
                                           play,        samples_queued, close_window};
