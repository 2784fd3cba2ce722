package lockstep.stage.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.stage.limits.LimitCheckInstrumenter;
import lockstep.stage.reload.BackgroundCheckRunner;
import lockstep.stage.reload.SourceReloader;
import lockstep.stage.stepper.SteppableRace;
import lockstep.stage.stepper.StepperPosition;
import lockstep.stage.stepper.StepperView;
import lockstep.support.host.ContextLoaderScope;
import lockstep.support.host.UncaughtExceptionReport;
import org.jspecify.annotations.Nullable;

/** Renders the "You are the scheduler" view, which steps through a race on the deployed sources. */
public final class StepperPage {
  private static final String PATH = "/stage/scheduler";

  private final ModuleCompiler compiler;
  private final SourceReloader reloader;
  private final BackgroundCheckRunner checks;
  private final DatabaseEngine engine;
  private @Nullable ModuleSources compiledSources;
  private ClassLoader raceLoader = StepperPage.class.getClassLoader();
  private List<SteppableRace> races = List.of();

  public StepperPage(
      ModuleCompiler compiler,
      SourceReloader reloader,
      BackgroundCheckRunner checks,
      DatabaseEngine engine) {
    this.compiler = compiler;
    this.reloader = reloader;
    this.checks = checks;
    this.engine = engine;
  }

  /** Returns the URL that renders {@code race} at {@code position}. */
  public static String createUrl(SteppableRace race, StepperPosition position) {
    return "%s?race=%s&schedule=%s&stepCount=%s&complete=%s%s"
        .formatted(
            PATH,
            encodeUrl(race.getId()),
            encodeUrl(position.schedule()),
            position.stepCount(),
            position.isComplete(),
            position.replayToken().map(token -> "&replayToken=" + encodeUrl(token)).orElse(""));
  }

  public void registerRoutes(LectureRouter routes) {
    routes.addGetRoute(PATH, this::renderPage);
  }

  private synchronized String renderPage(QueryParameters query) {
    StepperPosition position =
        new StepperPosition(
            query.findString("schedule").orElse(""),
            query.getNonNegativeInt("stepCount"),
            query.findString("complete").map(Boolean::parseBoolean).orElse(false),
            query.findString("replayToken"));
    try {
      Optional<String> error = loadRaces();
      if (error.isPresent()) {
        return FragmentRenderer.renderMessage(error.get());
      }
      Optional<SteppableRace> requestedRace =
          query
              .findString("race")
              .flatMap(id -> races.stream().filter(race -> race.getId().equals(id)).findFirst());
      SteppableRace race = requestedRace.orElseGet(this::getDefaultRace);
      try (ContextLoaderScope scope = new ContextLoaderScope(raceLoader)) {
        StepperView view =
            query.hasParameter("findFailure")
                ? StepperView.findFailingSchedule(race)
                : StepperView.replayToPosition(
                    race, requestedRace.isPresent() ? position : StepperPosition.START);
        return FragmentRenderer.renderTemplate("stepper", Map.of("races", races, "view", view));
      }
    } catch (Exception | LinkageError e) {
      return FragmentRenderer.renderMessage(
          "The race could not be run. " + UncaughtExceptionReport.of(e).formatMessage());
    }
  }

  /**
   * Compiles the tests on first use, so that they do not delay a reload.
   *
   * @return an error message, or empty if the races are loaded
   */
  private Optional<String> loadRaces() throws Exception {
    ModuleSources sources = reloader.getDeployedSources().orElse(null);
    if (sources == null) {
      return Optional.of("The races can be run once the module compiles.");
    }
    if (!sources.equals(compiledSources)) {
      List<ExerciseDefinition> exercises = sources.module().exercises();
      switch (compiler.build(
          sources, exercises.stream().map(ExerciseDefinition::testClassName).toList())) {
        case BuildResult.Failure failure -> {
          return Optional.of(failure.message());
        }
        case BuildResult.Success success -> {
          raceLoader =
              LimitCheckInstrumenter.instrumentClasses(success.compiledModule())
                  .createClassLoader();
          races = SteppableRace.findAll(exercises, raceLoader, engine);
        }
      }
      compiledSources = sources;
    }
    return races.isEmpty() ? Optional.of("No check of this module is a race.") : Optional.empty();
  }

  private SteppableRace getDefaultRace() {
    ExerciseDefinition selectedExercise = checks.getState().exercise();
    return races.stream()
        .filter(race -> race.exercise().equals(selectedExercise))
        .findFirst()
        .orElse(races.getFirst());
  }

  private static String encodeUrl(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
