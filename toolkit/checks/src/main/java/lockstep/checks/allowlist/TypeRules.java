package lockstep.checks.allowlist;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/**
 * Applies an {@link ApiAllowlist} to the class hierarchy of one module. Class names are internal
 * names (with slashes).
 */
final class TypeRules {
  private final Function<String, Optional<byte[]>> moduleClasses;
  private final ApiAllowlist allowlist;
  private final ClassLoader libraryLoader;
  private final Map<String, Set<String>> supertypesByClass = new HashMap<>();

  TypeRules(
      Function<String, Optional<byte[]>> moduleClasses,
      ApiAllowlist allowlist,
      ClassLoader libraryLoader) {
    this.moduleClasses = moduleClasses;
    this.allowlist = allowlist;
    this.libraryLoader = libraryLoader;
  }

  boolean isModuleClass(String name) {
    return moduleClasses.apply(name).isPresent();
  }

  boolean allowsType(Type type) {
    return switch (type.getSort()) {
      case Type.ARRAY -> allowsType(type.getElementType());
      case Type.OBJECT ->
          isModuleClass(type.getInternalName()) || listsType(type.getInternalName());
      default -> true;
    };
  }

  /**
   * Returns whether a rule allows {@code name}, which does not follow from being a module class.
   */
  boolean listsType(String name) {
    return allowlist.allowsType(toBinaryName(name), getSupertypes(name));
  }

  boolean listsMember(String owner, String member) {
    return allowlist.allowsMember(toBinaryName(owner), getSupertypes(owner), member);
  }

  /** A subtype would inherit the members that the rules for a partly allowed type omit. */
  boolean allowsSubtypesOf(String name) {
    return isModuleClass(name)
        || (listsType(name) && allowlist.allowsAllMembers(toBinaryName(name), getSupertypes(name)));
  }

  boolean allowsMember(String owner, String member, String descriptor) {
    Type type = Type.getType(descriptor);
    boolean method = type.getSort() == Type.METHOD;
    List<Type> parameterTypes = method ? List.of(type.getArgumentTypes()) : List.of();
    return (isModuleClass(owner) || listsMember(owner, member))
        && !allowlist.deniesMember(
            getSupertypes(owner), member, parameterTypes.stream().map(Type::getClassName).toList())
        && parameterTypes.stream().allMatch(this::allowsType)
        && allowsType(method ? type.getReturnType() : type);
  }

  /** Returns the binary names of the class {@code name} and of all its supertypes. */
  Set<String> getSupertypes(String name) {
    Set<String> supertypes = supertypesByClass.get(name);
    if (supertypes == null) {
      supertypes = new HashSet<>(Set.of(toBinaryName(name)));
      supertypesByClass.put(name, supertypes);
      for (String parent : getDirectSupertypes(name).toList()) {
        supertypes.addAll(getSupertypes(parent));
      }
    }
    return supertypes;
  }

  static String toBinaryName(String name) {
    return name.replace('/', '.');
  }

  private Stream<String> getDirectSupertypes(String name) {
    Optional<ClassReader> moduleClass = moduleClasses.apply(name).map(ClassReader::new);
    if (moduleClass.isPresent()) {
      return Stream.concat(
          Stream.of(moduleClass.get().getSuperName()),
          Stream.of(moduleClass.get().getInterfaces()));
    }
    try {
      Class<?> type = Class.forName(toBinaryName(name), false, libraryLoader);
      return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
          .map(Type::getInternalName);
    } catch (ClassNotFoundException | LinkageError notLoadable) {
      return Stream.empty();
    }
  }
}
