package lockstep.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Tests the platform differences in the launchers' source files, which Maven does not compile. */
class ToolBuildTest {
  private static final Path SOURCE_DIRECTORY = Path.of("src/launcher/java");
  private static final FileSystem WINDOWS = Jimfs.newFileSystem(Configuration.windows());
  private static final FileSystem MACOS = Jimfs.newFileSystem(Configuration.osX());

  private static Class<?> toolBuild;

  @BeforeAll
  static void compileToolBuild(@TempDir Path directory) throws IOException, ClassNotFoundException {
    String source = SOURCE_DIRECTORY.resolve("ToolBuild.java").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "--release",
                    "21",
                    "-proc:none",
                    "-d",
                    directory.toString(),
                    source))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      toolBuild = loader.loadClass("ToolBuild");
    }
  }

  @AfterAll
  static void closeFileSystems() throws IOException {
    WINDOWS.close();
    MACOS.close();
  }

  @Test
  void mavenShellScriptIsReplacedWithBatchFileOnlyOnWindows() throws IOException {
    Path windowsScript = createMavenScripts(WINDOWS.getPath("C:/maven/bin"));
    Path windowsBatchFile = windowsScript.resolveSibling("mvn.cmd");
    Path macosScript = createMavenScripts(MACOS.getPath("/opt/maven/bin"));

    assertThat(findMavenExecutable(windowsScript)).isEqualTo(windowsBatchFile);
    assertThat(findMavenExecutable(windowsBatchFile)).isEqualTo(windowsBatchFile);
    assertThat(findMavenExecutable(macosScript)).isEqualTo(macosScript);
  }

  @ParameterizedTest
  @CsvSource({
    "C:/Users/Łukasz/course, windows-1252, not in windows-1252",
    "C:/Users/表/course, windows-1251, not in windows-1251",
    "//server/home/course, windows-1252, network share",
    "C:/a;b, windows-1252, class path"
  })
  void unusableWindowsPathIsRejectedWithItsCause(String path, Charset charset, String cause) {
    assertThat(findRootError(WINDOWS.getPath(path), charset).orElseThrow().toString())
        .contains(WINDOWS.getPath(path).toString(), cause, "C:\\lockstep");
  }

  @Test
  void pathInArgumentCharsetIsAccepted() {
    assertThat(findRootError(WINDOWS.getPath("C:/My Café"), Charset.forName("windows-1252")))
        .isEmpty();
    assertThat(findRootError(WINDOWS.getPath("Z:/表"), Charset.forName("windows-31j"))).isEmpty();
    assertThat(findRootError(MACOS.getPath("/Users/Łukasz/a;b"), UTF_8)).isEmpty();
    assertThat(findRootError(MACOS.getPath("/Users/a:b"), UTF_8)).isPresent();
  }

  /** In each double-byte charset, the second byte of the last character is 0x5C. */
  @ParameterizedTest
  @CsvSource({"windows-31j, C:\\ソ\\表", "x-windows-950, C:\\功", "GBK, C:\\乗", "UTF-8, /a \"表\" \\n"})
  void argumentSurvivesBytewiseUnescaping(Charset charset, String argument) {
    byte[] content =
        (byte[])
            invokeMethod(
                "encodeArguments", List.of(List.class, Charset.class), List.of(argument), charset);

    String quotedBytes = new String(content, ISO_8859_1);
    assertThat(quotedBytes).matches("\"([^\\\\\"]|\\\\[\\\\\"])*\"\n");
    String unescapedBytes =
        quotedBytes.substring(1, content.length - 2).replaceAll("\\\\(.)", "$1");
    assertThat(new String(unescapedBytes.getBytes(ISO_8859_1), charset)).isEqualTo(argument);
  }

  @Test
  void checksumWithoutCertutilIsSha1OfInput(@TempDir Path directory)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                SOURCE_DIRECTORY.resolve("InputChecksum.java").toString())
            .redirectInput(Files.writeString(directory.resolve("inputs"), "abc").toFile())
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo("a9993e364706816aba3e25717850c26c9cd0d89d");
    assertThat(process.waitFor()).isZero();
  }

  private static Path createMavenScripts(Path directory) throws IOException {
    Files.createFile(Files.createDirectories(directory).resolve("mvn.cmd"));
    return Files.createFile(directory.resolve("mvn"));
  }

  private static Object findMavenExecutable(Path maven) {
    return invokeMethod("findMavenExecutable", List.of(Path.class), maven);
  }

  private static Optional<?> findRootError(Path root, Charset charset) {
    return (Optional<?>)
        invokeMethod("findRootError", List.of(Path.class, Charset.class), root, charset);
  }

  private static Object invokeMethod(
      String name, List<Class<?>> parameterTypes, Object... arguments) {
    return ReflectionSupport.invokeMethod(
        ReflectionSupport.findMethod(toolBuild, name, parameterTypes.toArray(Class<?>[]::new))
            .orElseThrow(),
        null,
        arguments);
  }
}
