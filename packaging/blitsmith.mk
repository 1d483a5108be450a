# Rules for GNU Make that compile NAME.png and the like to NAME.s, NAME.asm, NAME.X68 or NAME.bin.
#
#   BLITSMITH_FLAGS = -t gba
#   ship.s: BLITSMITH_FLAGS += --frame 16x16
#   include /usr/share/blitsmith/blitsmith.mk
#
# SPDX-License-Identifier: 0BSD
BLITSMITH ?= blitsmith

define blitsmith_rule
%.$1: %.$2
	$$(BLITSMITH) compile --quiet $$(BLITSMITH_FLAGS) --depfile $$@.art.d -o $$@ $$<
endef
$(foreach code,s asm X68 bin,$(foreach art,png bmp gif ase aseprite svg,$(eval $(call blitsmith_rule,$(code),$(art)))))

# These add the palettes. None of their rules may become the default goal.
blitsmith_goal := $(.DEFAULT_GOAL)
-include $(wildcard *.art.d */*.art.d)
.DEFAULT_GOAL := $(blitsmith_goal)
