package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import lockstep.race.Race;
import lockstep.race.Scenario;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the copy of a library in a jar behaves in a race. */
class LibraryLoadingTest {
  private static final String LIBRARY =
      """
      package mapper;
      import java.util.concurrent.TimeUnit;
      import java.util.concurrent.locks.*;
      public class Mapper {
        private static final Lock LOCK = new ReentrantLock();
        private static final Condition RELEASED = LOCK.newCondition();
        private static boolean isBusy;
        public static void runExclusively(Runnable action) throws Exception {
          LOCK.lock();
          while (isBusy) RELEASED.await(0, TimeUnit.MILLISECONDS);
          isBusy = true;
          LOCK.unlock();
          action.run();
          LOCK.lock();
          isBusy = false;
          RELEASED.signalAll();
          LOCK.unlock();
        }
        public static java.util.List<Class<?>> find(String name) throws Exception {
          ClassLoader own = Mapper.class.getClassLoader();
          return java.util.List.of(
              Class.forName(name),
              Class.forName(name, false, own),
              Class.forName("[L" + name + ";").getComponentType(),
              own.loadClass(name),
              Thread.currentThread().getContextClassLoader().loadClass(name));
        }
      }
      """;
  // The static field gives each schedule new copies of the class.
  private static final String APPLICATION =
      """
      package customer;
      public class Lookup {
        static int state;
        static void verify() throws Exception {
          for (Class<?> found : mapper.Mapper.find("customer.Lookup")) {
            if (found != Lookup.class) throw new AssertionError("Found another copy.");
          }
        }
        void run(lockstep.race.Race race) throws Exception {
          race.schema(new lockstep.race.db.Schema(""));
          race.separateServers();
          verify();
          race.actor("Ada", () -> { race.step("works"); verify(); });
          race.actor("Bo", () -> { race.step("works"); verify(); });
          race.check(db -> verify());
        }
        void spin(lockstep.race.Race race) {
          race.actor("Ada", () -> mapper.Mapper.runExclusively(() -> race.step("works")));
          race.actor("Bo", () -> mapper.Mapper.runExclusively(() -> race.step("works")));
        }
      }
      """;

  private static URL[] classPath;

  @BeforeAll
  static void buildLibraryAndApplication(@TempDir Path directory) throws Exception {
    Path classes = directory.resolve("classes");
    Path jar = directory.resolve("mapper.jar");
    runTool(
        "javac",
        "-proc:none",
        "-cp",
        Path.of(Race.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
        "-d",
        classes,
        Files.writeString(directory.resolve("Mapper.java"), LIBRARY),
        Files.writeString(directory.resolve("Lookup.java"), APPLICATION));
    runTool("jar", "--create", "--file", jar, "-C", classes, "mapper");
    classPath = new URL[] {jar.toUri().toURL(), classes.toUri().toURL()};
  }

  @Test
  void eachKindOfLookupFindsTheCopyOfTheCurrentServer() throws Exception {
    assertThat(countPassingSchedules("run")).isEqualTo(2);
  }

  @Test
  void aBusyWaitForAnotherActorCountsAsBlocked() throws Exception {
    assertThat(countPassingSchedules("spin")).isEqualTo(1);
  }

  private int countPassingSchedules(String method) throws Exception {
    try (URLClassLoader loader = new URLClassLoader(classPath, getClass().getClassLoader())) {
      return RaceAssertions.assertPasses(Scenario.of(loader.loadClass("customer.Lookup"), method))
          .schedules();
    }
  }

  private static void runTool(String name, Object... arguments) {
    String[] texts = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, texts))
        .isZero();
  }
}
