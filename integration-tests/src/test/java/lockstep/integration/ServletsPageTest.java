package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.support.WebApplication;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the application that docs/servlets.md shows. */
class ServletsPageTest {
  private static final Path PAGE = Path.of("../docs/servlets.md");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java$(.*?)^```$");

  @Test
  void exampleGreetsUserAndRejectsInvalidName(@TempDir Path directory) throws Exception {
    compileExample(directory);
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
      WebApplication application =
          (WebApplication) loader.loadClass("Greetings").getConstructor().newInstance();
      WebTestClient alice =
          WebTestServer.serveOnCallerThread(application, new JdbcDataSource())
              .createClient("alice");
      String overlongName = "x".repeat(41);

      WebPage greeting = alice.postForm("/greet", Map.of("name", "Ada <b>"));
      WebPage rejection = alice.postForm("/greet", Map.of("name", overlongName));

      assertThat(greeting.getNotice()).endsWith("Hello, Ada <b>.");
      assertThat(rejection.getStatus()).isEqualTo(400);
      assertThat(rejection.getNotice()).contains("Your name");
      assertThat(rejection.selectElements("input[name=name]").val()).isEqualTo(overlongName);
    }
  }

  private static void compileExample(Path directory) throws Exception {
    String source =
        JAVA_BLOCK.matcher(Files.readString(PAGE)).results().findFirst().orElseThrow().group(1);
    Path file = Files.writeString(directory.resolve("Greetings.java"), source);
    ByteArrayOutputStream output = new ByteArrayOutputStream();

    int exitCode =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                output,
                output,
                "--release",
                "21",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString());

    assertThat(exitCode).as(output.toString(StandardCharsets.UTF_8)).isZero();
  }
}
