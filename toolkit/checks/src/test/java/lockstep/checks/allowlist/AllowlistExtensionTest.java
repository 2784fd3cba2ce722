package lockstep.checks.allowlist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import lockstep.course.CourseLayout;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Each sample is one exercise of a generated Maven module. It is compiled and scanned, but never
 * run.
 */
class AllowlistExtensionTest {
  private record CodeSample(@Nullable String disallowedApi, String code) {}

  private static final CodeSample ALLOWED_SAMPLE =
      new CodeSample(
          null,
          """
          record Row(long id) {} enum Mode { ON } sealed interface S {} record T() implements S {}
          static final ThreadLocal<Connection> CURRENT = new ThreadLocal<>();
          synchronized Object m(javax.sql.DataSource d, Mode mode, S s, int[] a) throws Exception {
            assert a.clone().length > 0;
            try (Connection c = d.getConnection()) {
              new org.apache.commons.dbutils.QueryRunner().query(c, "" + mode, r -> r.getObject(1, Long.class));
            } catch (SQLException e) { e.printStackTrace(); System.err.printf("%s", getClass().getName()); }
            switch (mode) { case ON -> Thread.currentThread().interrupt(); }
            switch (s) { case T t -> new java.util.concurrent.locks.ReentrantLock().lock(); }
            return Map.of(1L, java.time.Instant.now()).entrySet().stream().map(Map.Entry::getKey).map(Row::new).toList();
          }
          """);

  private static final List<CodeSample> DISALLOWED_SAMPLES =
      List.of(
          createStatementSample("java.lang.System.exit", "System.exit(0);"),
          createStatementSample(
              "java.lang.System.exit", "java.util.function.IntConsumer f = System::exit;"),
          createStatementSample("java.lang.System.setOut", "System.setOut(System.err);"),
          createStatementSample("java.lang.System.getenv", "System.getenv();"),
          createStatementSample("java.lang.Runtime", "Runtime.getRuntime();"),
          createStatementSample("java.lang.ProcessBuilder", "new ProcessBuilder();"),
          createStatementSample("java.nio.file.Path", "java.nio.file.Path.of(\"x\");"),
          createStatementSample("java.io.FileReader", "new java.io.FileReader(\"x\");"),
          createStatementSample(
              "a constructor of java.io.PrintWriter", "new java.io.PrintWriter(\"x\");"),
          createStatementSample(
              "a constructor of java.util.Formatter", "new Formatter(\"x\", \"UTF-8\");"),
          createStatementSample("java.net.Socket", "new java.net.Socket();"),
          createStatementSample("java.net.URI.toURL", "java.net.URI.create(\"x\").toURL();"),
          createStatementSample("java.lang.Class.forName", "Class.forName(\"x\");"),
          createStatementSample(
              "java.lang.Class.getResourceAsStream", "getClass().getResourceAsStream(\"x\");"),
          createStatementSample(
              "java.lang.invoke.MethodHandles", "java.lang.invoke.MethodHandles.lookup();"),
          createStatementSample("java.util.ServiceLoader", "ServiceLoader.load(Runnable.class);"),
          createStatementSample("java.sql.DriverManager", "DriverManager.getConnection(\"x\");"),
          createStatementSample("java.sql.Connection.unwrap", "c.unwrap(Connection.class);"),
          createStatementSample("org.h2.Driver", "Object driver = org.h2.Driver.class;"),
          createStatementSample(
              "lockstep.race.db.Database", "lockstep.race.db.Database.create(null);"),
          createStatementSample("java.util.Locale.setDefault", "Locale.setDefault(Locale.ROOT);"),
          new CodeSample("the native method m", "native void m();"),
          new CodeSample(
              "$T.getAllStackTraces",
              "static class T extends Thread { Object o = getAllStackTraces(); }"),
          new CodeSample(
              "$T.getContextClassLoader",
              "static class T extends Thread { Object o = getContextClassLoader(); }"));

  private static URLClassLoader moduleLoader;

  @BeforeAll
  static void compileSamples(@TempDir Path directory) throws IOException {
    List<CodeSample> samples = new ArrayList<>(DISALLOWED_SAMPLES);
    samples.add(ALLOWED_SAMPLE);
    Path moduleDirectory = Files.createDirectory(directory.resolve("module-01-samples"));
    Path classes = moduleDirectory.resolve("target/classes");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
    StringBuilder manifest = new StringBuilder("title = \"Samples\"\n");
    for (CodeSample sample : samples) {
      String name = getClassName(sample);
      String source =
          "import java.sql.*; import java.util.*;\nclass " + name + " { " + sample.code() + " }";
      arguments.add(Files.writeString(directory.resolve(name + ".java"), source).toString());
      manifest.append(
          """
          [[exercise]]
          id = "1.%d"
          title = "Sample"
          test = "%s"
          files = ["src/main/java/%s.java"]
          step = [{ title = "Step", points = 1 }]
          """
              .formatted(samples.indexOf(sample) + 1, name, name));
    }
    Files.writeString(moduleDirectory.resolve(CourseLayout.MANIFEST_FILE), manifest);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    moduleLoader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }

  @AfterAll
  static void closeLoader() throws IOException {
    moduleLoader.close();
  }

  @ParameterizedTest
  @FieldSource("DISALLOWED_SAMPLES")
  void violationNamesSourceFileAndApi(CodeSample sample) {
    assertThatThrownBy(() -> runExtension(sample))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith(
            getClassName(sample) + (sample.code().contains("native") ? ".java" : ".java:2"))
        .hasMessageContaining(sample.disallowedApi() + ", which is not allowed");
  }

  @Test
  void allowsCompliantExerciseWhenOtherExercisesHaveViolations() {
    assertThatNoException().isThrownBy(() -> runExtension(ALLOWED_SAMPLE));
  }

  private static void runExtension(CodeSample sample) throws Exception {
    ExtensionContext context = mock(ExtensionContext.class);
    doReturn(moduleLoader.loadClass(getClassName(sample))).when(context).getRequiredTestClass();
    new AllowlistExtension().beforeAll(context);
  }

  private static String getClassName(CodeSample sample) {
    return "Sample" + (DISALLOWED_SAMPLES.indexOf(sample) + 1);
  }

  private static CodeSample createStatementSample(String disallowedApi, String statement) {
    return new CodeSample(
        disallowedApi, "void m(Connection c) throws Exception { " + statement + " }");
  }
}
