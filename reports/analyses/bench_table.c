#include "reports/analyses/bench_table.h"

#include "reports/base/number.h"
#include "reports/csv/csv.h"
#include "reports/run/tables.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

// Further digits would be noise.
static double to_picoseconds(double ns) {
    return round(1000 * ns) / 1000;
}

void bench_table_add(struct text *out, const struct results *results, const struct costs *costs) {
    text_add(out, "shape,precision,family,kernel,"
                  "ns_single,ns_batch,failure_rate,p99_ulp,max_ulp,sample,rays\n");
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        for (int j = 0; j < group->kernel_count; j++) {
            const struct kernel_results *kernel = &group->kernel[j];
            table_add_key(out, group, kernel);
            csv_add_optional(out, to_picoseconds(costs[i].kernel[j].ns_single));
            csv_add_number(out, to_picoseconds(costs[i].kernel[j].ns_batch));
            csv_add_optional(out, (double)kernel_failures(kernel) /
                                      (double)kernel_rays_asked(group, kernel));
            csv_add_optional(out, kernel_percentile(kernel, 99));
            csv_add_optional(out, kernel_max_ulp(kernel));
            csv_add_text(out, group->sample);
            csv_add_count(out, group->rays);
            csv_end_row(out);
        }
    }
}

static void add_row(struct terminal_table *table, const struct kernel_results *kernel,
                    uint64_t rays, struct cost cost) {
    terminal_table_add(table, "%s", kernel->name);
    const double times[] = {cost.ns_single, cost.ns_batch};
    for (int i = 0; i < 2; i++) {
        terminal_table_add(table, isnan(times[i]) ? "-" : "%.2f", times[i]);
    }
    terminal_table_add(table, "%s", share_brief(kernel_failures(kernel), rays).text);
    const double errors[] = {kernel_percentile(kernel, 99), kernel_max_ulp(kernel)};
    for (int i = 0; i < 2; i++) {
        terminal_table_add(table, "%s", isnan(errors[i]) ? "-" : number_brief(errors[i]).text);
    }
}

void bench_table_print(const struct results *results, const struct costs *costs) {
    bool has_users_kernel = false;
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        printf("%s, %s, %s: errors over %s ray%s\n\n", group->shape->name,
               precision_name(group->precision), group->family, count_grouped(group->rays).text,
               group->rays == 1 ? "" : "s");
        struct terminal_table table = {.align = "lrrrrr"};
        terminal_table_add_row(&table, "kernel|ns single|ns batch|failures|ulp 99%|ulp max");
        for (int j = 0; j < group->kernel_count; j++) {
            add_row(&table, &group->kernel[j], kernel_rays_asked(group, &group->kernel[j]),
                    costs[i].kernel[j]);
            has_users_kernel |= isnan(costs[i].kernel[j].ns_single);
        }
        terminal_table_print(&table);
        putchar('\n');
    }
    puts("Times are for one ray on one thread: called one at a time, and in vectorised batches.\n"
         "Failures are false hits, false misses, wrong roots and hits at NaN or infinity.");
    if (has_users_kernel) {
        puts(
            "Your own kernels run in another process. Their one time is for batches, and includes\n"
            "sending the rays there and the answers back.");
    }
}
