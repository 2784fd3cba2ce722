package lockstep.stage;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.ExerciseFile;
import lockstep.race.db.DatabaseEngine;
import lockstep.stage.reload.SourceSelection;

/** A lecture server on a copy of a course, whose files a test may edit. */
public final class LectureServerFixture implements AutoCloseable {
  /** A course with one module and one exercise, 1.1. */
  public static final Path FIXTURE_COURSE = Path.of("src/test/resources/course");

  private final Course course;
  private final LectureServer server;
  private final Thread watcherThread;

  public LectureServerFixture(Path courseDirectory, Function<Course, SourceSelection> selector)
      throws InterruptedException {
    this(courseDirectory, selector, DatabaseEngine.H2);
  }

  public LectureServerFixture(
      Path courseDirectory, Function<Course, SourceSelection> selector, DatabaseEngine engine)
      throws InterruptedException {
    course = Course.load(courseDirectory);
    server = LectureServer.start(course, selector.apply(course), 0, engine);
    watcherThread = Thread.ofPlatform().daemon().start(this::watchSources);
  }

  /** Copies {@code source} to {@code target} recursively, except for Maven's build directory. */
  public static void copyDirectory(Path source, Path target) throws IOException {
    try (Stream<Path> paths = Files.walk(source)) {
      for (Path file : paths.filter(Files::isRegularFile).map(source::relativize).toList()) {
        if (!file.startsWith("target")) {
          Files.createDirectories(target.resolve(file).getParent());
          Files.copy(
              source.resolve(file), target.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  public URI getBaseUri() {
    return server.getBaseUri();
  }

  public void saveSolution(String exercise) throws IOException {
    for (ExerciseFile file : course.getExercise(exercise).files()) {
      Files.writeString(file.workingCopy(), Files.readString(file.solution()));
    }
  }

  /**
   * Writes the exercise's starter to the working tree, with {@code original} replaced by {@code
   * replacement}.
   */
  public void saveModifiedStarter(String exercise, String original, String replacement)
      throws IOException {
    for (ExerciseFile file : course.getExercise(exercise).files()) {
      Files.writeString(
          file.workingCopy(), Files.readString(file.starter()).replace(original, replacement));
    }
  }

  @Override
  public void close() throws Exception {
    watcherThread.interrupt();
    watcherThread.join();
    server.close();
  }

  private void watchSources() {
    try {
      server.watchSources();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
