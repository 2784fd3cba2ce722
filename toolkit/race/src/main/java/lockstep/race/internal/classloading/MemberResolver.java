package lockstep.race.internal.classloading;

import java.util.Optional;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Finds the class that declares a field or a method.
 *
 * @param applicationClasses returns empty for a class that belongs to a library
 */
record MemberResolver(Function<String, Optional<ClassNode>> applicationClasses) {
  /** Returns the declaring class if the field can change, or empty if it is a constant. */
  Optional<String> findMutableFieldOwner(FieldInsnNode access) {
    String owner = access.owner;
    for (Optional<ClassNode> type = applicationClasses.apply(owner);
        type.isPresent();
        type = applicationClasses.apply(owner)) {
      for (FieldNode field : type.get().fields) {
        if (field.name.equals(access.name)) {
          return (field.access & Opcodes.ACC_FINAL) == 0 ? Optional.of(owner) : Optional.empty();
        }
      }
      owner = type.get().superName;
    }
    // Static fields of libraries, and those inherited from interfaces, are constants in practice.
    boolean isStatic =
        access.getOpcode() == Opcodes.GETSTATIC || access.getOpcode() == Opcodes.PUTSTATIC;
    return isStatic ? Optional.empty() : Optional.of(owner);
  }

  /** Returns the library class that the call resolves to, or empty for application code. */
  Optional<String> findLibraryOwner(String callOwner, String name, String descriptor) {
    String owner = callOwner;
    while (!owner.startsWith("[")) {
      ClassNode type = applicationClasses.apply(owner).orElse(null);
      if (type == null) {
        break;
      }
      if (type.methods.stream()
          .anyMatch(method -> method.name.equals(name) && method.desc.equals(descriptor))) {
        return Optional.empty();
      }
      owner = type.superName;
    }
    return Optional.of(owner);
  }
}
