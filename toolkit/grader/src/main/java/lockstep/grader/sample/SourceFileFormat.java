package lockstep.grader.sample;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Map;
import java.util.TreeMap;

/** How a synthetic student's editor saves source files. No format may affect the grade. */
enum SourceFileFormat {
  PLAIN,
  BYTE_ORDER_MARK,
  WINDOWS_1252,
  UTF_16,
  CRLF,
  PACKAGE_AND_IMPORT_ON_ONE_LINE,
  WITH_PACKAGE_INFO;

  Map<String, byte[]> encodeFiles(Map<String, String> texts) {
    Map<String, byte[]> files = new TreeMap<>();
    texts.forEach(
        (path, text) -> {
          files.put(path, encodeText(text));
          if (this == WITH_PACKAGE_INFO) {
            String declaration =
                text.lines().filter(line -> line.startsWith("package ")).findFirst().orElseThrow();
            files.put(
                path.replaceFirst("[^/]*$", "package-info.java"),
                encodeText("/** My work. */\n" + declaration));
          }
        });
    return files;
  }

  private byte[] encodeText(String text) {
    Charset windows1252 = Charset.forName("windows-1252");
    return switch (this) {
      case BYTE_ORDER_MARK -> ("\uFEFF" + text).getBytes(UTF_8);
      case WINDOWS_1252 ->
          text.getBytes(windows1252.newEncoder().canEncode(text) ? windows1252 : UTF_8);
      case UTF_16 -> ("\uFEFF" + text).getBytes(UTF_16LE);
      case CRLF -> text.replace("\n", "\r\n").getBytes(UTF_8);
      case PACKAGE_AND_IMPORT_ON_ONE_LINE ->
          text.replaceFirst(";\\s+import ", "; import ").getBytes(UTF_8);
      default -> text.getBytes(UTF_8);
    };
  }
}
