/* Words an estimate. */
#include "report/estimate.h"

#include "base/digits.h"
#include "base/file.h"
#include "judge/estimate/estimate.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *estimate_milliseconds(Arena *arena, double milliseconds) {
    milliseconds = fmin(fmax(milliseconds, 1e-4), 1e15);
    int power = (int)floor(log10(milliseconds / 0.995)) - 1;
    if (power < 0)
        return arena_printf(arena, "%.*f", -power, milliseconds);
    double unit = pow(10, power);
    return arena_string(arena, digits((uint64_t)(round(milliseconds / unit) * unit)).text);
}

/* A name such as H200 is read letter by letter. */
static const char *article(const char *name) {
    bool spelt = !islower((unsigned char)name[name[0] != '\0']);
    return name[0] != '\0' && strchr(spelt ? "AEFHILMNORSX" : "AEIOU", name[0]) ? "an" : "a";
}

/* A solution is not called the best known if it teaches something that is slower, if it only mends
 * a given program, or if this answer or another beats it by more than the model's error. */
static const char *comparison(Arena *arena, const TaskResult *result) {
    const Estimate *estimate = result->estimate;
    double naive = estimate->naive_milliseconds;
    double solution = estimate->solution_milliseconds;
    if (solution == 0)
        return "";
    const char *time = estimate_milliseconds(arena, solution);
    bool is_best = !result->task->faulty_stub && !result->task->outdone &&
                   1.25 * estimate->milliseconds > solution;
    if (naive == 0)
        return arena_printf(arena, "; %s %s", is_best ? "best known" : "solution", time);
    const char *naive_time = estimate_milliseconds(arena, naive);
    is_best &= solution < naive || strcmp(time, naive_time) == 0;
    return arena_printf(arena, "; naive %s, %s %s", naive_time, is_best ? "best known" : "solution",
                        time);
}

static bool copies_take_longer(const Forecast *forecast) {
    return forecast->bus_microseconds > forecast->kernel_microseconds;
}

/* Whether the device is idle for a good part of the call, among many kernels. */
static bool launches_take_longer(const Estimate *estimate) {
    enum { MANY_OPERATIONS = 100 };
    const Forecast *forecast = &estimate->forecast;
    return forecast->operations >= MANY_OPERATIONS &&
           estimate->call_milliseconds * 1e3 >
               1.25 * (forecast->kernel_microseconds + forecast->bus_microseconds);
}

const char *estimate_limit(Arena *arena, const TaskResult *result) {
    const Estimate *estimate = result->estimate;
    if (result->task->timed_whole && copies_take_longer(&estimate->forecast))
        return "copies between the host and the device";
    if (result->task->timed_whole && launches_take_longer(estimate))
        return "the host, which launches kernels more slowly than they run";
    const Prediction *longest = &estimate->slowest->longest;
    const char *sentence = longest->sentence;
    const char *file = longest->place.file ? path_name(longest->place.file) : NULL;
    if (file && strcmp(file, path_name(result->source)) != 0)
        sentence = arena_printf(arena, "%s of %s", sentence, file);
    return estimate->forecast.kernel_count > 1
               ? arena_printf(arena, "%s, in %s", sentence, estimate->slowest->name)
               : sentence;
}

const char *estimate_text(Arena *arena, const TaskResult *result) {
    const Estimate *estimate = result->estimate;
    if (!estimate)
        return NULL;
    const char *size = result->task->hardware.name;
    if (estimate->obstacle)
        return arena_printf(arena, "No predicted time for %s: %s.", size, estimate->obstacle);
    const char *copies = !result->task->timed_whole                ? ""
                         : estimate->forecast.bus_microseconds > 0 ? ", with the copies"
                                                                   : ", with the launching";
    if (!result->task->timed_whole && copies_take_longer(&estimate->forecast))
        copies = arena_printf(arena, "; copies make it %s ms",
                              estimate_milliseconds(arena, estimate->call_milliseconds));
    return arena_printf(arena, "About %s ms on %s %s%s. Limited by %s. (Predicted for %s%s%s.)%s",
                        estimate_milliseconds(arena, estimate->milliseconds),
                        article(estimate->device), estimate->device, comparison(arena, result),
                        estimate_limit(arena, result), size, copies,
                        estimate->forecast.calibrated ? "" : "; this device is not calibrated",
                        estimate->rough ? " This may be far off: the host code acts on results, "
                                          "and only a sample of them was computed."
                                        : "");
}
