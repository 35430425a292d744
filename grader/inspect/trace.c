/* Prints a trace. All names and lines in it are the student's, so all of it is made harmless. */
#include "inspect/trace.h"

#include "base/digits.h"
#include "base/file.h"
#include "inspect/culprit.h"
#include "inspect/placing.h"
#include "report/terminal.h"

#include <string.h>

enum { LONGEST_QUOTE = 200, ASIDE_COLUMN = 28 };

#define MARGIN "      |   "

typedef struct QuotedFile {
    const char *name;
    char **lines;
    size_t count;
} QuotedFile;

typedef struct Tracer {
    Arena arena;
    FILE *stream;
    const Trace *trace;
    const Recording *recording;
    Lanes lane;
    QuotedFile *files;
    size_t file_count;
    const char *file; /* of the last line shown */
    Deed held;
    const PlacedFinding *placed;
} Tracer;

/* ---- Source ---- */

static const char *line_at(Tracer *tracer, Place place) {
    if (place.file == NULL)
        return "";
    QuotedFile *file = tracer->files;
    while (file < tracer->files + tracer->file_count && strcmp(file->name, place.file) != 0)
        file++;
    if (file == tracer->files + tracer->file_count) {
        file = ARENA_PUSH(&tracer->arena, tracer->files, tracer->file_count);
        file->name = place.file;
        char *rest = source_read(&tracer->arena, tracer->trace->style->folder, place.file);
        for (char *line; (line = source_next_line(&rest)) != NULL;)
            *ARENA_PUSH(&tracer->arena, file->lines, file->count) = line;
    }
    return place.line - 1 < file->count ? file->lines[place.line - 1] : "";
}

static void print_source(Tracer *tracer, Place place) {
    if (place.file == NULL)
        return;
    if (tracer->file == NULL || strcmp(tracer->file, place.file) != 0)
        print_lines(tracer->stream, "", arena_printf(&tracer->arena, "%s:", place.file), 1);
    tracer->file = place.file;
    const char *line = line_at(tracer, place);
    line += strspn(line, " \t");
    size_t length = strnlen(line, LONGEST_QUOTE);
    while (length > 0 && ((unsigned char)line[length] & 0xC0) == 0x80)
        length--;
    fprintf(tracer->stream, "%5u | %s", place.line, tint(tracer->trace->style, TINT_BOLD));
    print_harmless(tracer->stream, line, length);
    fprintf(tracer->stream, "%s%s\n", line[length] ? "..." : "",
            tint(tracer->trace->style, TINT_NONE));
}

/* ---- What the thread does ---- */

static void print_deed(const Tracer *tracer, const Deed *deed, Tint shade) {
    const FindingStyle *style = tracer->trace->style;
    Phrase words = phrase("%s %s", deed->verb, deed->what.text);
    size_t length = strlen(words.text);
    fprintf(tracer->stream, MARGIN "%s", shade != TINT_NONE ? tint(style, shade) : "");
    print_harmless(tracer->stream, words.text, length);
    if (*deed->aside.text) {
        size_t column = length + 2 > ASIDE_COLUMN ? length + 2 : ASIDE_COLUMN;
        if (strlen(MARGIN) + column + strlen(deed->aside.text) + 2 > TERMINAL_COLUMNS)
            fputs("\n" MARGIN "  (", tracer->stream);
        else
            fprintf(tracer->stream, "%*s(", (int)(column - length), "");
        print_harmless(tracer->stream, deed->aside.text, strlen(deed->aside.text));
        fputc(')', tracer->stream);
    }
    fprintf(tracer->stream, "%s\n", shade != TINT_NONE ? tint(style, TINT_NONE) : "");
}

static Phrase expectation(const Tracer *tracer, const RecordedEvent *event) {
    return event->kind == EVENT_ACCESS
               ? culprit_verdict(tracer->trace->replay, &tracer->trace->actor, event->access)
               : (Phrase){""};
}

/* Tests, and the branch that follows from them, share a line while they fit. */
static void flush_deed(Tracer *tracer) {
    if (tracer->held.verb != NULL)
        print_deed(tracer, &tracer->held, TINT_NONE);
    tracer->held.verb = NULL;
}

static void hold_deed(Tracer *tracer, const Deed *deed) {
    Deed *held = &tracer->held;
    bool same_verb = held->verb != NULL && strcmp(held->verb, deed->verb) == 0;
    Phrase both = phrase("%s; %s%s%s", held->what.text, same_verb ? "" : deed->verb,
                         same_verb ? "" : " ", deed->what.text);
    if (held->verb != NULL &&
        strlen(MARGIN) + strlen(held->verb) + 1 + strlen(both.text) <= TERMINAL_COLUMNS) {
        *held = (Deed){held->verb, both, deed->aside};
        return;
    }
    flush_deed(tracer);
    *held = *deed;
}

/* A line with && or || has several branches, so only where they lead in the end is told. */
static void print_branch(Tracer *tracer, const Visit *visit, const Visit *next) {
    Lanes all = 0, alike = ALL_LANES;
    FOR_EACH_EVENT_OF(tracer->recording, tracer->lane, visit, step, event) {
        /* What comes after a branch on its own line, as with ?:, shows which way it went. */
        if (event->kind == EVENT_ASSIGNMENT ||
            (event->kind == EVENT_ACCESS && event->access->space != PTX_LOCAL))
            all = 0;
        if (event->kind != EVENT_BRANCH)
            continue;
        all |= event->lanes;
        alike = event->branch.taken & tracer->lane ? event->branch.taken
                                                   : event->lanes & ~event->branch.taken;
    }
    if (all == 0 || next == NULL || next->first->depth > visit->last->depth ||
        place_equal(next->first->place, visit->first->place))
        return;
    Deed deed = {"branches", phrase("to line %u", next->first->place.line), {""}};
    if (all != alike)
        deed.aside = phrase("with %u of %u lanes", lanes_count(alike), lanes_count(all));
    hold_deed(tracer, &deed);
}

static void print_visit(Tracer *tracer, const Visit *visit, const Visit *next) {
    bool doubted = false;
    FOR_EACH_EVENT_OF(tracer->recording, tracer->lane, visit, step, event) {
        Deed deed = deed_of(&tracer->trace->actor, step, event, line_at(tracer, step->place));
        if (deed.verb == NULL)
            continue;
        if (event->line_in_doubt && !doubted) {
            flush_deed(tracer);
            doubted = true;
            fputs(MARGIN "in the toolkit's code, which this line or a later one calls:\n",
                  tracer->stream);
        }
        if (event->kind == EVENT_COMPARISON) {
            hold_deed(tracer, &deed);
            continue;
        }
        Phrase expected = expectation(tracer, event);
        bool bad = *expected.text || (event->kind == EVENT_ACCESS && event->access->refused);
        if (*expected.text)
            deed.aside =
                phrase("%s%s%s", deed.aside.text, *deed.aside.text ? "; " : "", expected.text);
        flush_deed(tracer);
        print_deed(tracer, &deed, bad ? TINT_BAD : TINT_NONE);
    }
    print_branch(tracer, visit, next);
    flush_deed(tracer);
}

/* ---- Findings ---- */

static void print_findings_of(const Tracer *tracer, const Visit *visit) {
    for (const PlacedFinding *placed = tracer->placed; placed->finding != NULL; placed++) {
        if (placed->visit != visit)
            continue;
        fprintf(tracer->stream, MARGIN "%s%s\n",
                placed->is_unmarked ? "without the optimiser, " : "", placed->whose);
        finding_print(tracer->stream, placed->finding, tracer->trace->style);
    }
}

static void print_other_findings(Tracer *tracer, bool unmarked) {
    Findings rest = {0};
    for (const PlacedFinding *placed = tracer->placed; placed->finding != NULL; placed++)
        if (placed->visit == NULL && placed->is_unmarked == unmarked)
            *ARENA_PUSH(&tracer->arena, rest.items, rest.count) = placed->finding;
    if (rest.count > 0)
        fprintf(tracer->stream, "\nElsewhere in the run%s:\n",
                unmarked ? ", without the optimiser" : "");
    findings_print(tracer->stream, &rest, tracer->trace->style);
}

/* ---- The whole run ---- */

/* The first few refusals and wrong stores. */
static void mark_faults(const Tracer *tracer, const Visits *visits) {
    enum { MOST_FAULTS = 2 };
    unsigned refusals = 0, wrongs = 0;
    for (Visit *visit = visits->items; visit < visits->items + visits->count; visit++)
        FOR_EACH_EVENT_OF(tracer->recording, tracer->lane, visit, step, event) {
            if (event->kind == EVENT_ACCESS && event->access->refused)
                visit->matters |= refusals++ < MOST_FAULTS;
            else if (wrongs < MOST_FAULTS && *expectation(tracer, event).text)
                visit->matters |= wrongs++ < MOST_FAULTS;
        }
}

static void print_ending(const Tracer *tracer, const Visits *visits) {
    bool ended = false;
    if (visits->count > 0)
        FOR_EACH_EVENT_OF(tracer->recording, tracer->lane, &visits->items[visits->count - 1], step,
                          event)
            ended |= event->kind == EVENT_EXIT;
    if (ended)
        fputs("The thread ends.\n", tracer->stream);
    else if (tracer->recording->capped)
        print_folded(tracer->stream, "",
                     "The trace stops here, after %s lines, but the thread went on.",
                     digits(visits->count).text);
    else
        fprintf(tracer->stream, "The launch was stopped before this thread %s.\n",
                visits->count > 0 ? "ended" : "began");
}

void trace_print(FILE *stream, const Trace *trace) {
    unsigned lane = trace->actor.thread % SIM_LANES;
    Tracer tracer = {.stream = stream, trace, &trace->replay->recording, lane_bit(lane)};
    Visits visits = visits_of_lane(&tracer.arena, tracer.recording, lane);
    mark_faults(&tracer, &visits);
    tracer.placed = placing_of_findings(&tracer.arena, trace, &visits);
    if (trace->unfolding != NULL)
        visits_fold(&visits);
    const Visit *end = visits.items + visits.count, *shown = NULL;
    for (const Visit *visit = visits.items; visit < end;) {
        if (visit->folded_visits > 0) {
            fprintf(stream, "  ... | %s more turns of the loop at line %u (%s shows them)\n",
                    digits(visit->folded_turns).text, visit->first->place.line, trace->unfolding);
            visit += visit->folded_visits;
            shown = NULL;
            continue;
        }
        /* The step of a `for` and its next test are one stay on its line. */
        if (shown == NULL || !place_equal(shown->first->place, visit->first->place))
            print_source(&tracer, visit->first->place);
        print_visit(&tracer, visit, visit + 1 < end ? visit + 1 : NULL);
        print_findings_of(&tracer, visit);
        shown = visit++;
    }
    print_ending(&tracer, &visits);
    print_other_findings(&tracer, false);
    print_other_findings(&tracer, true);
    arena_free(&tracer.arena);
}
