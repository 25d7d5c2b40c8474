// The user's own shape, from operands such as c=0,0,5 r=1.
#pragma once

#include "harness/analyses/render/camera.h"
#include "harness/cli/scene_words.h"
#include "harness/rays/generator.h"

// Refuses a word for any of the ray's columns but those in `allowed`, by bits, and numbers that
// make no scene: a NaN, an infinity, or a zero direction, normal or axis.
struct scene_words user_scene_read(const struct options *options, unsigned allowed);

constexpr unsigned ORIGIN_COLUMNS = 7U << COLUMN_O;
constexpr unsigned DIRECTION_COLUMNS = 7U << COLUMN_D;
constexpr unsigned INTERVAL_COLUMNS = 3U << COLUMN_T_MIN;

// Of these families, as bits, those that leave the given columns as they are. One that was named
// and does not is refused.
unsigned user_scene_families(const struct options *options, const struct scene_words *words,
                             unsigned families);

// Fixes those of the shape's columns that the words give.
void user_scene_pin(const struct scene_words *words, struct generator *generator);

// The words must give the whole shape, and may give the eye o= and the direction d=.
struct camera user_scene_camera(const struct scene_words *words, struct lens lens);
