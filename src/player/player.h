// Runs a session in a window at the machine's true speed.
#pragma once

#include "player/session.h"

// Returns when the session is over or the player quits. False if no window could be opened.
// `tell` is called after each frame, to pass on any warning or fault while the window is still open.
bool bs_play(bs_session *session, void (*tell)(bs_session *session));
