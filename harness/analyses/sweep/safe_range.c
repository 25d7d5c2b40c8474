// A scan goes outward from the easiest severity, and ends at the first that is not shown to be
// safe. A step's figures are averages, which can hide a narrow band of failures. So a stretch that
// leaves any doubt is halved, down to slices of one grain.
#include "harness/analyses/sweep/safe_range.h"

struct scan {
    struct prober *prober;
    struct question question;
    int way; // 1 for up, -1 for down
    double grain;
    double start, reach; // of what is safe so far; NaN while nothing is
    enum sweep_end end;  // END_OF_SWEEP while it goes on
    bool starts_untested;
};

// In log2 of the severity, from the easy end to the hard one.
struct stretch {
    double from, to;
};

static bool is_floor(const struct scan *scan) {
    return scan->question.kernel == THE_FLOOR;
}

static struct scan scan_of(struct prober *prober, struct question question, int way) {
    double grain = prober->sweep->is_two_sided ? 1 : question.kernel == THE_FLOOR ? 0.25 : 0.125;
    return (struct scan){prober, question, way, grain, .start = (double)NAN, .reach = (double)NAN};
}

// Scales are rounded to whole powers of two. A stretch of them has its hard end but not its easy.
static struct edges severities_of(const struct scan *scan, struct stretch stretch) {
    double shift = scan->prober->sweep->is_two_sided ? 0.5 * scan->way : 0;
    return (struct edges){fmin(stretch.from, stretch.to) + shift,
                          fmax(stretch.from, stretch.to) + shift};
}

static struct edges slice_up_to(const struct scan *scan, double to) {
    return severities_of(scan, (struct stretch){to - scan->way * scan->grain, to});
}

static enum finding finding_at(const struct scan *scan, double to) {
    return evidence_finding(probe_until_found(scan->prober, scan->question, slice_up_to(scan, to)));
}

static void pass(struct scan *scan, struct stretch stretch) {
    scan->start = isnan(scan->start) ? stretch.from : scan->start;
    scan->reach = stretch.to;
}

// Before anything is safe, the scan goes on to where the rays begin to hit.
static void pass_over_untested(struct scan *scan) {
    scan->starts_untested |= isnan(scan->start);
    scan->end = isnan(scan->start) ? END_OF_SWEEP : END_UNTESTED;
}

static void scan_slice(struct scan *scan, struct stretch slice, const struct evidence *known) {
    struct evidence evidence =
        known != nullptr && evidence_finding(*known) != FOUND_NEITHER
            ? *known
            : probe_until_found(scan->prober, scan->question, severities_of(scan, slice));
    enum finding finding = evidence_finding(evidence);
    if (finding == FOUND_BROKEN) {
        scan->end = END_BROKEN;
    } else if (!evidence_has_hits(evidence)) {
        pass_over_untested(scan);
    } else if (finding == FOUND_WITHIN) {
        pass(scan, slice);
    } else {
        scan->end = END_UNSURE;
    }
}

// Whether every slice of a stretch is safe, by the evidence for the whole of it.
static bool is_clear(const struct scan *scan, struct stretch stretch, struct evidence evidence,
                     double slices) {
    enum finding finding = evidence_finding(evidence);
    // The faults would be within the tolerance even if they all lay in one slice. The floor has no
    // bands, so for it the hardest slice will do.
    bool has_no_band =
        (finding == FOUND_WITHIN &&
         evidence.faults * slices <= evidence.allowed_share * evidence.of) ||
        (is_floor(scan) && finding != FOUND_BROKEN && finding_at(scan, stretch.to) == FOUND_WITHIN);
    double easiest = stretch.from + scan->way * scan->grain;
    return has_no_band &&
           probe_has_hits(scan->prober, scan->question, slice_up_to(scan, stretch.to)) &&
           (!isnan(scan->start) ||
            probe_has_hits(scan->prober, scan->question, slice_up_to(scan, easiest)));
}

// `known` is the evidence of a step that covers just this stretch, or nullptr.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the stretch, so it goes a dozen deep at most
static void scan_stretch(struct scan *scan, struct stretch stretch, const struct evidence *known) {
    double middle = scan->grain * round((stretch.from + stretch.to) / (2 * scan->grain));
    if ((middle - stretch.from) * (stretch.to - middle) <= 0) {
        scan_slice(scan, stretch, known);
        return;
    }
    double slices = fabs(stretch.to - stretch.from) / scan->grain;
    struct evidence evidence =
        known != nullptr ? *known
                         : probe_once(scan->prober, scan->question, severities_of(scan, stretch),
                                      is_floor(scan) ? 0 : slices);
    if (evidence.hits + evidence.faults == 0) {
        pass_over_untested(scan);
        return;
    }
    if (is_clear(scan, stretch, evidence, slices)) {
        pass(scan, stretch);
        return;
    }
    struct scan before = *scan;
    scan_stretch(scan, (struct stretch){stretch.from, middle}, nullptr);
    if (scan->end == END_OF_SWEEP) {
        scan_stretch(scan, (struct stretch){middle, stretch.to}, nullptr);
    }
    if (scan->end == END_OF_SWEEP && evidence_finding(evidence) == FOUND_BROKEN) {
        *scan = before; // the faults were seen, though other rays did not find them again
        scan->end = END_BROKEN;
    }
}

static struct evidence evidence_in(const struct scan *scan, const struct sweep_step *step) {
    const struct sweep *sweep = scan->prober->sweep;
    return evidence_of(sweep, sweep_figures(sweep, step, scan->question.kernel),
                       scan->question.measure);
}

static void scan_steps(struct scan *scan, double easiest) {
    const struct sweep *sweep = scan->prober->sweep;
    struct stretch whole = {};
    for (int i = 0; i < sweep->step_count; i++) {
        const struct sweep_step *step = &sweep->step[scan->way > 0 ? i : sweep->step_count - 1 - i];
        whole = scan->way > 0 ? (struct stretch){step->severity.lo, step->severity.hi}
                              : (struct stretch){step->severity.hi, step->severity.lo};
        if (scan->end != END_OF_SWEEP || (whole.to - easiest) * scan->way <= 0) {
            continue;
        }
        if ((whole.from - easiest) * scan->way >= 0) {
            struct evidence evidence = evidence_in(scan, step);
            scan_stretch(scan, whole, &evidence);
        } else { // the step's faults may all lie on the other side
            scan_stretch(scan, (struct stretch){easiest, whole.to}, nullptr);
        }
    }
    // No sample can settle the slices next to a limit, so doubt counts only if it is wide.
    if (scan->end == END_UNSURE && !isnan(scan->reach)) {
        double beyond = scan->reach + scan->way * fmin(1, fabs(whole.to - scan->reach));
        scan->end = finding_at(scan, beyond) == FOUND_BROKEN ? END_BROKEN : END_UNSURE;
    }
}

static struct safe_range no_range(enum sweep_end why, bool starts_untested) {
    why = why == END_OF_SWEEP ? END_UNTESTED : why;
    return (struct safe_range){
        {(double)NAN, (double)NAN}, starts_untested ? END_UNTESTED : why, why};
}

// The step that holds the easiest scale was scanned in two parts, and neither by its own evidence.
static bool holds_broken_step(const struct scan *scan, struct edges range) {
    const struct sweep *sweep = scan->prober->sweep;
    for (int i = 0; i < sweep->step_count; i++) {
        const struct sweep_step *step = &sweep->step[i];
        if (step->severity.lo >= range.lo && step->severity.hi <= range.hi &&
            evidence_finding(evidence_in(scan, step)) == FOUND_BROKEN) {
            return true;
        }
    }
    return false;
}

static struct safe_range range_of_scales(struct scan up, struct edges swept) {
    double easiest = fmin(fmax(0, swept.lo), swept.hi);
    scan_slice(&up, (struct stretch){easiest - 1, easiest}, nullptr);
    bool holds_easiest = !isnan(up.start);
    scan_steps(&up, easiest);
    if (isnan(up.start) && up.end != END_OF_SWEEP) {
        return no_range(up.end, up.starts_untested);
    }
    if (!isnan(up.start) && !holds_easiest) {
        return (struct safe_range){{floor(up.start) + 1, floor(up.reach)}, END_UNTESTED, up.end};
    }
    struct scan down = scan_of(up.prober, up.question, -1);
    if (holds_easiest) {
        pass(&down, (struct stretch){easiest + 1, easiest});
    }
    scan_steps(&down, easiest);
    if (isnan(down.start)) {
        return no_range(down.end, true);
    }
    struct edges range = {ceil(down.reach), holds_easiest ? floor(up.reach) : ceil(down.start) - 1};
    return holds_broken_step(&up, range)
               ? no_range(END_BROKEN, !holds_easiest)
               : (struct safe_range){range, down.end, holds_easiest ? up.end : END_UNTESTED};
}

struct safe_range safe_range_find(struct prober *prober, struct question question) {
    const struct sweep *sweep = prober->sweep;
    struct edges swept = {sweep->step[0].severity.lo,
                          sweep->step[sweep->step_count - 1].severity.hi};
    struct scan up = scan_of(prober, question, 1);
    if (sweep->is_two_sided) {
        return range_of_scales(up, swept);
    }
    scan_steps(&up, swept.lo);
    if (isnan(up.start)) {
        return no_range(up.end, up.starts_untested);
    }
    return (struct safe_range){
        {up.start, up.reach}, up.starts_untested ? END_UNTESTED : END_OF_SWEEP, up.end};
}
