package lockstep.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A message between a parent and a worker: a kind, and named texts or files. It does not use Java
 * serialization, so a worker cannot make its parent load a class.
 */
public final class WorkerMessage {
  private static final int MAX_BYTES = 64 << 20;

  private final String kind;
  private final Map<String, byte[]> fields = new LinkedHashMap<>();

  public WorkerMessage(String kind) {
    this.kind = kind;
  }

  public String getKind() {
    return kind;
  }

  public WorkerMessage putText(String name, String text) {
    fields.put(name, text.getBytes(UTF_8));
    return this;
  }

  public WorkerMessage putFiles(String group, Map<String, byte[]> files) {
    files.forEach((name, bytes) -> fields.put(group + ':' + name, bytes));
    return this;
  }

  public WorkerMessage putTexts(String group, Map<String, String> texts) {
    texts.forEach((name, text) -> putText(group + ':' + name, text));
    return this;
  }

  public WorkerMessage putPaths(String group, List<Path> paths) {
    paths.forEach(path -> putText(group + ':' + path, ""));
    return this;
  }

  public List<Path> getPaths(String group) {
    return getFiles(group).keySet().stream().map(Path::of).toList();
  }

  public Optional<String> findText(String name) {
    return Optional.ofNullable(fields.get(name)).map(bytes -> new String(bytes, UTF_8));
  }

  /**
   * Returns a required text field.
   *
   * @throws IllegalStateException if the message has no field {@code name}
   */
  public String getText(String name) {
    return findText(name)
        .orElseThrow(
            () -> new IllegalStateException("Message '" + kind + "' has no field '" + name + "'."));
  }

  public Map<String, byte[]> getFiles(String group) {
    String prefix = group + ':';
    Map<String, byte[]> files = new LinkedHashMap<>();
    fields.forEach(
        (name, bytes) -> {
          if (name.startsWith(prefix)) {
            files.put(name.substring(prefix.length()), bytes);
          }
        });
    return files;
  }

  public Map<String, String> getTexts(String group) {
    Map<String, String> texts = new LinkedHashMap<>();
    getFiles(group).forEach((name, bytes) -> texts.put(name, new String(bytes, UTF_8)));
    return texts;
  }

  public void writeTo(DataOutputStream out) throws IOException {
    out.writeUTF(kind);
    out.writeInt(fields.size());
    for (Map.Entry<String, byte[]> field : fields.entrySet()) {
      out.writeUTF(field.getKey());
      out.writeInt(field.getValue().length);
      out.write(field.getValue());
    }
    out.flush();
  }

  public static WorkerMessage readFrom(DataInputStream in) throws IOException {
    WorkerMessage message = new WorkerMessage(in.readUTF());
    long totalBytes = 0;
    for (int remaining = in.readInt(); remaining > 0; remaining--) {
      String name = in.readUTF();
      int length = in.readInt();
      totalBytes += (long) length + name.length();
      if (length < 0 || totalBytes > MAX_BYTES) {
        throw new IOException(
            "Message '%s' exceeds the limit of %d bytes.".formatted(message.kind, MAX_BYTES));
      }
      byte[] bytes = new byte[length];
      in.readFully(bytes);
      message.fields.put(name, bytes);
    }
    return message;
  }
}
