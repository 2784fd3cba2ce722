package lockstep.stage.web;

import static lockstep.stage.web.FragmentRenderer.renderTemplate;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import lockstep.course.ExerciseDefinition;
import lockstep.stage.data.TableChangeTracker;
import lockstep.stage.reload.BackgroundCheckRunner;
import lockstep.stage.reload.ChangeNotifier;
import lockstep.stage.reload.ReloadableApplication;
import lockstep.stage.reload.SourceReloader;
import lockstep.stage.reload.SourceSelection;
import lockstep.support.Refusal;

/**
 * Renders the lecture page and its status, SQL, table, clock and check fragments.
 *
 * @param label the description of the source selection and the database server
 */
public record LecturePage(
    SourceSelection selection,
    String label,
    ReloadableApplication application,
    SourceReloader reloader,
    BackgroundCheckRunner checks,
    ChangeNotifier notifier) {

  public void registerRoutes(LectureRouter routes) {
    routes.addGetRoute("/", query -> renderPage());
    routes.addGetRoute("/stage/status", query -> renderStatus());
    routes.addGetRoute(
        "/stage/reload-error",
        query -> renderTemplate("reloadError", Map.of("status", reloader.getStatus())));
    routes.addGetRoute(
        "/stage/sql",
        query -> renderTemplate("sqlLog", Map.of("entries", application.getSqlLogEntries())));
    routes.addPostRoute("/stage/clear", query -> application.clearLog());
    routes.addGetRoute(
        "/stage/tables",
        query -> application.getTableTracker().map(LecturePage::renderTables).orElse(""));
    routes.addPostRoute("/stage/reset", query -> reloader.resetData());
    routes.addGetRoute("/stage/clock", query -> renderClock());
    routes.addPostRoute(
        "/stage/clock",
        query -> application.advanceClock(Duration.ofMillis(query.getNonNegativeInt("millis"))));
    routes.addGetRoute("/stage/checks", query -> renderChecks());
    routes.addPostRoute("/stage/checks", query -> checks.selectExercise(findExercise(query)));
  }

  private String renderPage() {
    long restartVersion =
        Objects.requireNonNull(notifier.getVersions().get(ChangeNotifier.Topic.RESTART));
    return renderTemplate(
        "lecturePage",
        Map.of(
            "selection",
            selection,
            "panels",
            application.getDisplayOptions().panels(),
            "clockSteps",
            application.getDisplayOptions().clockSteps(),
            "restartVersion",
            restartVersion));
  }

  private String renderStatus() {
    return renderTemplate(
        "status",
        Map.of("label", label, "status", reloader.getStatus(), "checks", checks.getState()));
  }

  private static String renderTables(TableChangeTracker tracker) {
    return renderTemplate(
        "tables", Map.of("tables", tracker.getDiffs(), "error", tracker.getError()));
  }

  private String renderClock() {
    return application.getClockInstant().map(ClockFormatter::formatTime).orElse("");
  }

  private String renderChecks() {
    return renderTemplate(
        "checks", Map.of("exercises", selection.module().exercises(), "checks", checks.getState()));
  }

  private ExerciseDefinition findExercise(QueryParameters query) {
    String id =
        query.findString("exercise").orElseThrow(() -> Refusal.badField("exercise", "is missing"));
    return selection.module().exercises().stream()
        .filter(exercise -> exercise.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.badField(
                    "exercise", "must be an exercise id of this module, but was \"" + id + "\""));
  }
}
