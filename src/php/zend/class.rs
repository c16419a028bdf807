//! Classes with real typed, readonly properties, and enums.

use super::signature::{Type, c_string};
use super::{Error, Export, Function, Result, Zval, bytes, ffi, function_table, native};
use ext_php_rs::types::{ZendObject, ZendStr};
use ext_php_rs::zend::ClassEntry;
use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Interface,
    /// May be extended.
    Open,
    /// Final, and nothing but its properties.
    Plain,
    /// Carries a Rust value that follows from its properties, so it may be cloned and serialized.
    Derived,
    /// Carries a Rust value that a clone may share, but that `serialize()` would lose.
    Secret,
    /// Carries a Rust value, and can be neither cloned nor serialized.
    Unique,
}

pub struct Class {
    pub name: &'static str,
    kind: Kind,
    /// Its parent class or its interface.
    base: Option<&'static str>,
    /// `[private ]type $name`; all are readonly.
    properties: &'static [&'static str],
    methods: &'static [&'static Function],
    /// Set again whenever Apache restarts PHP.
    entry: AtomicPtr<ClassEntry>,
}

impl Class {
    pub const fn new(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, base: None, properties: &[], methods: &[], entry: AtomicPtr::new(null_mut()) }
    }

    pub const fn based_on(self, base: &'static str) -> Self {
        Self { base: Some(base), ..self }
    }

    pub const fn properties(self, properties: &'static [&'static str]) -> Self {
        Self { properties, ..self }
    }

    pub const fn methods(self, methods: &'static [&'static Function]) -> Self {
        Self { methods, ..self }
    }

    pub fn entry(&self) -> &'static ClassEntry {
        // SAFETY: classes are registered at start-up, and live until PHP shuts down.
        unsafe { self.entry.load(Relaxed).as_ref() }.expect("the class is registered")
    }

    pub fn is_class_of(&self, value: &Zval) -> bool {
        value.object().is_some_and(|object| object.instance_of(self.entry()))
    }

    /// A new object with these properties.
    pub fn object<const N: usize>(&self, values: [Zval; N]) -> Result {
        let object = ZendObject::new(self.entry()).export();
        self.initialize(&object, values)?;
        Ok(object)
    }

    /// Sets the properties, as a constructor does.
    pub fn initialize<const N: usize>(&self, object: &Zval, values: [Zval; N]) -> Result<()> {
        let slots = self.slots::<N>(object);
        // SAFETY: the slots are this object's, and one that is undefined owns nothing.
        unsafe {
            if let Some(index) = slots.iter().position(|slot| is_defined(&**slot)) {
                return Err(Error::misuse(format!("Cannot modify readonly property {}", self.property(index))));
            }
            slots.into_iter().zip(values).for_each(|(slot, value)| slot.write(value));
        }
        Ok(())
    }

    /// The properties, which `unserialize()` and Reflection can leave unset.
    pub fn read<const N: usize>(&self, object: &Zval) -> Result<[Zval; N]> {
        // SAFETY: the slots are this object's.
        let values = self.slots::<N>(object).map(|slot| unsafe { &*slot }.export());
        match values.iter().position(|value| !is_defined(value)) {
            Some(index) => Err(Error::misuse(format!(
                "Typed property {} must not be accessed before initialization",
                self.property(index)
            ))),
            None => Ok(values),
        }
    }

    /// Changes the array in a private class's only property, where the garbage collector sees what it holds.
    /// `change` must run no PHP code, and so returns what it takes out.
    pub fn edit<T>(&self, object: &Zval, change: impl FnOnce(&mut ffi::HashTable) -> T) -> Option<T> {
        let [slot] = self.slots(object);
        // SAFETY: the slot is this object's, and nothing else runs meanwhile.
        unsafe { &mut *slot }.array_mut().map(change)
    }

    fn property(&self, index: usize) -> String {
        format!("{}::{}", self.name, self.properties[index].rsplit(' ').next().unwrap_or_default())
    }

    fn slots<const N: usize>(&self, object: &Zval) -> [*mut Zval; N] {
        assert!(N == self.properties.len() && self.is_class_of(object));
        let first = self.entry().default_properties_count as usize - N;
        // SAFETY: an instance has a slot for each declared property, with ours after those of the parent.
        let table = unsafe { &raw mut (*object.dereference().value.obj).properties_table }.cast::<Zval>();
        std::array::from_fn(|index| table.wrapping_add(first + index))
    }

    /// Only at start-up, and after its base.
    pub fn register(&self) {
        let base = self.base.map(|base| std::ptr::from_ref(builtin(base)).cast_mut());
        // SAFETY: these are the steps of PHP's generated `register_class_*` functions, at the time that they run.
        unsafe {
            let mut template: ClassEntry = std::mem::zeroed();
            template.name = interned(self.name);
            template.info.internal.builtin_functions = function_table(self.methods);
            let (interface, parent) =
                (base.filter(|base| (**base).is_interface()), base.filter(|base| !(**base).is_interface()));
            let class = match self.kind {
                Kind::Interface => ffi::zend_register_internal_interface(&raw mut template),
                _ => ffi::zend_register_internal_class_ex(&raw mut template, parent.unwrap_or_default()),
            };
            let sealed = ffi::ZEND_ACC_FINAL | if parent.is_some() { 0 } else { ffi::ZEND_ACC_NO_DYNAMIC_PROPERTIES };
            let (flags, create): (_, Option<native::Create>) = match self.kind {
                Kind::Interface | Kind::Open => (0, None),
                Kind::Plain => (sealed, None),
                Kind::Derived => (sealed, Some(native::create::<true>)),
                Kind::Secret => (sealed | ffi::ZEND_ACC_NOT_SERIALIZABLE, Some(native::create::<true>)),
                Kind::Unique => (sealed | ffi::ZEND_ACC_NOT_SERIALIZABLE, Some(native::create::<false>)),
            };
            (*class).ce_flags |= flags;
            if create.is_some() {
                (*class).__bindgen_anon_2.create_object = create;
            }
            if let Some(interface) = interface {
                ffi::zend_do_implement_interface(class, interface);
            }
            self.properties.iter().for_each(|property| declare_property(&mut *class, property));
            #[cfg(php82)]
            self.methods.iter().for_each(|method| mark_sensitive(&*class, method.signature()));
            self.entry.store(class, Relaxed);
        }
    }
}

fn is_defined(value: &Zval) -> bool {
    // SAFETY: every value has its type there.
    u32::from(unsafe { value.u1.v.type_ }) != ffi::IS_UNDEF
}

fn interned(text: &str) -> *mut ZendStr {
    ZendStr::new_interned(text, true).into_raw()
}

fn declare_property(class: &mut ClassEntry, text: &'static str) {
    let (access, text) =
        text.strip_prefix("private ").map_or((ffi::ZEND_ACC_PUBLIC, text), |text| (ffi::ZEND_ACC_PRIVATE, text));
    let (kind, name) = text.split_once(" $").expect("a property has a type and a name");
    let kind = Type::parse(kind);
    let kind = ffi::zend_type {
        ptr: kind.class.map_or(null_mut(), interned).cast(),
        type_mask: kind.mask | kind.class.map_or(0, |_| ffi::_ZEND_TYPE_NAME_BIT),
    };
    let mut undefined = Zval::new();
    undefined.u1.type_info = ffi::IS_UNDEF;
    let flags = (access | ffi::ZEND_ACC_READONLY) as i32;
    // SAFETY: the class is being registered, and the strings are permanent.
    unsafe { ffi::zend_declare_typed_property(class, interned(name), &raw mut undefined, flags, null_mut(), kind) };
}

#[cfg(php82)]
fn mark_sensitive(class: &ClassEntry, method: &super::signature::Signature) {
    const PERSISTENT: u32 = 1;
    for (position, _) in (1..).zip(&method.parameters).filter(|(_, parameter)| parameter.sensitive) {
        // SAFETY: the method has just been registered with this class.
        unsafe {
            let function = find_in(&class.function_table, method.name).cast::<ffi::zend_function>();
            let attributes = &raw mut (*function).common.attributes;
            ffi::zend_add_attribute(attributes, interned("SensitiveParameter"), 0, PERSISTENT, position, 0);
        }
    }
}

fn find_in(table: &ffi::HashTable, name: &str) -> *mut std::ffi::c_void {
    // SAFETY: the name is read for its length only.
    unsafe { ffi::zend_hash_str_find_ptr_lc(table, name.as_ptr().cast(), name.len()) }
}

pub(super) fn find(name: &str) -> Option<&'static ClassEntry> {
    // SAFETY: the table exists before extensions start, and we ask only for classes that are never unloaded.
    unsafe { find_in(&*(*ffi::ext_php_rs_compiler_globals()).class_table, name).cast::<ClassEntry>().as_ref() }
}

/// A class that every PHP has, or one of ours.
pub fn builtin(name: &str) -> &'static ClassEntry {
    find(name).expect("the class is built in")
}

/// An enum that is backed by strings, and the Rust values that its cases stand for.
pub struct Enum<T: 'static> {
    name: &'static str,
    cases: &'static [(T, &'static CStr, &'static str)],
}

impl<T: Copy + PartialEq> Enum<T> {
    pub const fn new(name: &'static str, cases: &'static [(T, &'static CStr, &'static str)]) -> Self {
        Self { name, cases }
    }

    /// Only at start-up.
    pub fn register(&self) {
        // SAFETY: PHP is starting, and interns each value, which is persistent.
        unsafe {
            let class = ffi::zend_register_internal_enum(c_string(self.name), ffi::IS_STRING as u8, std::ptr::null());
            // PHP marks enums as final only when it compiles them.
            (*class).ce_flags |= ffi::ZEND_ACC_FINAL;
            for (_, name, text) in self.cases {
                let mut value = ManuallyDrop::new(Zval::new());
                value.set_zend_string(ZendStr::new_interned(text, true));
                ffi::zend_enum_add_case_cstr(class, name.as_ptr(), &raw mut *value);
            }
        }
    }

    pub fn export(&self, value: T) -> Zval {
        let (_, name, _) = self.cases.iter().find(|(case, ..)| *case == value).expect("every value has a case");
        // SAFETY: the case exists, and lives as long as the request.
        unsafe { &mut *ffi::zend_enum_get_case_cstr((&raw const *builtin(self.name)).cast_mut(), name.as_ptr()) }
            .export()
    }

    /// `None` for null. Anything else must be a case of this enum, whose first property is its name.
    pub fn import(&self, case: &Zval) -> Option<T> {
        let name = bytes(&case.object()?.properties_table[0]);
        self.cases.iter().find(|(_, case, _)| case.to_bytes() == name).map(|(value, ..)| *value)
    }
}
