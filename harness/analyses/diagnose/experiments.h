// The experiments, in the order in which they are made. Each adds its findings, and notes in the
// subject's habits whatever the later ones must allow for.
#pragma once

#include "harness/analyses/diagnose/easy_rays.h"
#include "harness/analyses/diagnose/findings.h"
#include "harness/analyses/diagnose/scene.h"
#include "harness/analyses/diagnose/symptom.h"

#include <math.h>

typedef void experiment(struct diagnosis *diagnosis, struct subject *subject,
                        struct easy_rays *easy);

// These make their own rays, since they decide what is easy.
void try_bound_asserts(struct diagnosis *diagnosis, struct subject *subject);
void try_answers(struct diagnosis *diagnosis, struct subject *subject);
void try_thresholds(struct diagnosis *diagnosis, struct subject *subject);

experiment try_bounds, try_faces, try_lengths;
experiment try_bugs;
experiment try_ties, try_odd_inputs;
experiment try_scales;
experiment try_shared_edges;
experiment try_hard_rays;
