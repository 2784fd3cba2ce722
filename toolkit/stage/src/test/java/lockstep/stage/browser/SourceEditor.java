package lockstep.stage.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An in-memory edit buffer for a source file. Only {@link #saveFile} writes to disk. */
final class SourceEditor {
  private static final String END_OF_METHOD = "\n  }\n";

  private final Path file;
  private String text;

  SourceEditor(Path file) throws IOException {
    this.file = file;
    text = Files.readString(file);
  }

  SourceEditor replaceText(String original, String code) {
    int start = findUniqueIndex(original);
    return replaceRange(start, start + original.length(), code);
  }

  SourceEditor insertBefore(String anchor, String code) {
    return replaceText(anchor, code + anchor);
  }

  /**
   * Inserts {@code code} at the start of the method whose declaration contains {@code signature}.
   */
  SourceEditor insertAtMethodStart(String signature, String code) {
    return replaceRange(findBodyIndex(signature), findBodyIndex(signature), "\n" + code);
  }

  SourceEditor replaceBody(String signature, String code) {
    int start = findBodyIndex(signature);
    return replaceRange(start, text.indexOf(END_OF_METHOD, start), "\n" + code);
  }

  /**
   * Inserts {@code code} at the end of the outermost lambda in the method whose declaration
   * contains {@code signature}.
   */
  SourceEditor insertAtLambdaEnd(String signature, String code) {
    int end = text.lastIndexOf("});", text.indexOf(END_OF_METHOD, findBodyIndex(signature)));
    return replaceRange(end, end, code);
  }

  void saveFile() throws IOException {
    Files.writeString(file, text);
  }

  private int findBodyIndex(String signature) {
    return text.indexOf('{', findUniqueIndex(signature)) + 1;
  }

  private int findUniqueIndex(String fragment) {
    assertThat(text).containsOnlyOnce(fragment);
    return text.indexOf(fragment);
  }

  // Indent the inserted code, so that none of its closing braces matches END_OF_METHOD.
  private SourceEditor replaceRange(int start, int end, String code) {
    text = text.substring(0, start) + code.replace("\n", "\n    ") + text.substring(end);
    return this;
  }
}
