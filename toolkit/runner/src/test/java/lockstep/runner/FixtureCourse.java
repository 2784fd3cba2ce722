package lockstep.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import lockstep.course.Course;

/** The small course in {@code src/test/course}. */
final class FixtureCourse {
  private FixtureCourse() {}

  /** The runner writes its caches into the course. The name has a space, as users' paths do. */
  static Course copyTo(Path directory) throws IOException {
    Path source = Path.of("src/test/course");
    Path root = directory.resolve("my course");
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, root.resolve(source.relativize(file)));
      }
    }
    return Course.load(root);
  }
}
