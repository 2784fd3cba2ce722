package lockstep.checks.allowlist;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ManifestParser;
import lockstep.course.ModuleLibraries;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs the {@link AllowlistScanner} before an exercise's checks under Maven and in an IDE. It does
 * nothing under the runner, which loads classes from memory and has already scanned them.
 */
public final class AllowlistExtension implements BeforeAllCallback {

  @Override
  public void beforeAll(ExtensionContext context) throws URISyntaxException {
    Class<?> test = context.getRequiredTestClass();
    URL location = test.getProtectionDomain().getCodeSource().getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      return;
    }
    for (Path directory = Path.of(location.toURI());
        directory != null;
        directory = directory.getParent()) {
      if (Files.exists(directory.resolve(CourseLayout.MANIFEST_FILE))) {
        CourseModule module = ManifestParser.parse(directory);
        List<AllowlistViolation> violations =
            new AllowlistScanner(
                    name -> readModuleClass(test.getClassLoader(), location, name),
                    module.allowedApi(),
                    test.getClassLoader(),
                    !ModuleLibraries.of(module).isEmpty())
                .scanReachableClasses(findExerciseClasses(module, test.getName()));
        if (!violations.isEmpty()) {
          throw new AssertionError(AllowlistViolation.formatMessage(violations));
        }
        return;
      }
    }
  }

  /** Returns the internal names of the exercise classes that {@code testClassName} tests. */
  private static List<String> findExerciseClasses(CourseModule module, String testClassName) {
    return module.exercises().stream()
        .filter(exercise -> exercise.testClassName().equals(testClassName))
        .flatMap(exercise -> exercise.files().stream())
        .map(file -> file.getClassName().replace('.', '/'))
        .toList();
  }

  /**
   * Reads a class file if it is in the same build directory as the test classes, which excludes
   * library classes.
   */
  private static Optional<byte[]> readModuleClass(ClassLoader loader, URL tests, String name) {
    URL file = loader.getResource(name + ".class");
    try {
      if (file == null
          || !file.getProtocol().equals("file")
          || !Path.of(file.toURI()).startsWith(Path.of(tests.toURI()).getParent())) {
        return Optional.empty();
      }
      try (InputStream in = file.openStream()) {
        return Optional.of(in.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
