package lockstep.runner.compile;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import lockstep.checks.allowlist.ClassReferences;
import lockstep.io.Sha256;
import lockstep.runner.process.WorkerMessage;

/**
 * One compiled source file. It is valid while its text and its dependencies' APIs are unchanged.
 *
 * @param classes its class files by resource name
 * @param apiHash the hash of its {@link ClassApi}
 * @param references the module's class files that its code references
 * @param apiReferences the subset of {@code references} that appears in its API
 * @param dependencyApiHashes the {@code apiHash} of each dependency at compile time, by source path
 */
record CompiledSource(
    String sourceHash,
    Map<String, byte[]> classes,
    String apiHash,
    Set<String> references,
    Set<String> apiReferences,
    Map<String, String> dependencyApiHashes) {

  /** Records only references to class files in {@code moduleClasses}. */
  static CompiledSource of(
      String sourceHash, Map<String, byte[]> classes, Set<String> moduleClasses) {
    String apiText = ClassApi.of(classes.values());
    Set<String> names = new HashSet<>();
    classes
        .values()
        .forEach(classFile -> names.addAll(ClassReferences.findReferencedClasses(classFile)));
    names.removeIf(name -> !moduleClasses.contains(CompiledModule.toClassFileName(name)));
    return new CompiledSource(
        sourceHash,
        classes,
        Sha256.hash(apiText),
        names.stream().map(CompiledModule::toClassFileName).collect(toSet()),
        names.stream()
            .filter(apiText::contains)
            .map(CompiledModule::toClassFileName)
            .collect(toSet()),
        Map.of());
  }

  static CompiledSource readFrom(WorkerMessage message) {
    return new CompiledSource(
        message.getText("sourceHash"),
        message.getFiles("classes"),
        message.getText("apiHash"),
        message.getText("references").lines().collect(toSet()),
        message.getText("apiReferences").lines().collect(toSet()),
        message.getTexts("dependencyApiHashes"));
  }

  WorkerMessage addTo(WorkerMessage message) {
    return message
        .putText("sourceHash", sourceHash)
        .putFiles("classes", classes)
        .putText("apiHash", apiHash)
        .putText("references", String.join("\n", references))
        .putText("apiReferences", String.join("\n", apiReferences))
        .putTexts("dependencyApiHashes", dependencyApiHashes);
  }

  CompiledSource withDependencyApiHashes(Map<String, String> apiHashes) {
    return new CompiledSource(sourceHash, classes, apiHash, references, apiReferences, apiHashes);
  }

  boolean isCompatibleWith(Map<String, CompiledSource> otherSources) {
    for (Map.Entry<String, String> dependency : dependencyApiHashes.entrySet()) {
      CompiledSource other = otherSources.get(dependency.getKey());
      if (other == null || !other.apiHash.equals(dependency.getValue())) {
        return false;
      }
    }
    return true;
  }
}
