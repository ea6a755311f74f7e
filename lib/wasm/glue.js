// @ts-nocheck Made by scripts/build-wasm.js.
let wasm_bindgen = (function(exports) {
    let script_src;
    if (typeof document !== 'undefined' && document.currentScript !== null) {
        script_src = new URL(document.currentScript.src, location.href).toString();
    }

    class BloomHandle {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            BloomHandleFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_bloomhandle_free(ptr, 0);
        }
        /**
         * @param {any} password
         */
        add(password) {
            const ret = wasm.bloomhandle_add(this.__wbg_ptr, password);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
        /**
         * @param {any} password
         * @returns {boolean}
         */
        has(password) {
            const ret = wasm.bloomhandle_has(this.__wbg_ptr, password);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return ret[0] !== 0;
        }
        /**
         * @param {Uint8Array} bits
         * @param {number} bit_count
         * @param {number} hash_count
         * @param {number} expected_items
         */
        constructor(bits, bit_count, hash_count, expected_items) {
            const ret = wasm.bloomhandle_new(bits, bit_count, hash_count, expected_items);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            this.__wbg_ptr = ret[0];
            BloomHandleFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
    }
    if (Symbol.dispose) BloomHandle.prototype[Symbol.dispose] = BloomHandle.prototype.free;
    exports.BloomHandle = BloomHandle;

    /**
     * The methods are those of the core's `Handle`.
     */
    class CheckerHandle {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            CheckerHandleFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_checkerhandle_free(ptr, 0);
        }
        /**
         * @param {BloomHandle} bloom
         */
        addBloom(bloom) {
            _assertClass(bloom, BloomHandle);
            wasm.checkerhandle_addBloom(this.__wbg_ptr, bloom.__wbg_ptr);
        }
        /**
         * @param {FilterHandle} filter
         */
        addFilter(filter) {
            _assertClass(filter, FilterHandle);
            wasm.checkerhandle_addFilter(this.__wbg_ptr, filter.__wbg_ptr);
        }
        /**
         * @param {string} hash
         * @param {boolean} has_counts
         * @param {number} min_count
         * @param {number} entries
         * @param {boolean} is_online
         */
        addRemote(hash, has_counts, min_count, entries, is_online) {
            const val2 = +has_counts;
            const val3 = +min_count;
            const val4 = +entries;
            const val5 = +is_online;
            const ptr0 = passStringToWasm0(hash, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.checkerhandle_addRemote(this.__wbg_ptr, ptr0, len0, val2, val3, val4, val5);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
        /**
         * A verdict's number, or NaN where `run` would ask or fail. A `Result` would cost JavaScript an array at each call.
         * @param {boolean} may_block
         * @param {string} password
         * @param {string | null} [context]
         * @param {string | null} [previous]
         * @returns {number}
         */
        check(may_block, password, context, previous) {
            const val4 = +may_block;
            let ptr0, len0, ptr1, len1, ptr2, len2;
            try {
                ptr0 = passStringToWasm0(password, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = isLikeNone(context) ? 0 : passStringToWasm0(context, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len1 = WASM_VECTOR_LEN;
                ptr2 = isLikeNone(previous) ? 0 : passStringToWasm0(previous, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len2 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.checkerhandle_check(this.__wbg_ptr, val4, ptr0, len0, ptr1, len1, ptr2, len2);
            return ret;
        }
        clear() {
            wasm.checkerhandle_clear(this.__wbg_ptr);
        }
        finish() {
            const ret = wasm.checkerhandle_finish(this.__wbg_ptr);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
        constructor() {
            const ret = wasm.checkerhandle_new();
            this.__wbg_ptr = ret;
            CheckerHandleFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * @param {string} task
         * @param {boolean} may_block
         * @param {string} subject
         * @param {string} context
         * @param {string} previous
         * @param {string} answers
         * @returns {string}
         */
        run(task, may_block, subject, context, previous, answers) {
            let deferred8_0;
            let deferred8_1;
            try {
                const val6 = +may_block;
                let ptr0, len0, ptr1, len1, ptr2, len2, ptr3, len3, ptr4, len4;
                try {
                    ptr0 = passStringToWasm0(task, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len0 = WASM_VECTOR_LEN;
                    ptr1 = passStringToWasm0(subject, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len1 = WASM_VECTOR_LEN;
                    ptr2 = passStringToWasm0(context, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len2 = WASM_VECTOR_LEN;
                    ptr3 = passStringToWasm0(previous, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len3 = WASM_VECTOR_LEN;
                    ptr4 = passStringToWasm0(answers, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len4 = WASM_VECTOR_LEN;
                } catch (e) {
                    if (ptr4) { wasm.__wbindgen_free(ptr4, len4 * 1, 1); }
                    if (ptr3) { wasm.__wbindgen_free(ptr3, len3 * 1, 1); }
                    if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
                    if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                    if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                    throw e;
                }
                const ret = wasm.checkerhandle_run(this.__wbg_ptr, ptr0, len0, val6, ptr1, len1, ptr2, len2, ptr3, len3, ptr4, len4);
                var ptr7 = ret[0];
                var len7 = ret[1];
                if (ret[3]) {
                    ptr7 = 0; len7 = 0;
                    throw takeFromExternrefTable0(ret[2]);
                }
                deferred8_0 = ptr7;
                deferred8_1 = len7;
                return getStringFromWasm0(ptr7, len7);
            } finally {
                wasm.__wbindgen_free(deferred8_0, deferred8_1, 1);
            }
        }
        /**
         * @param {string} key
         * @param {string} locale
         * @returns {string}
         */
        sentence(key, locale) {
            let deferred4_0;
            let deferred4_1;
            try {
                let ptr0, len0, ptr1, len1;
                try {
                    ptr0 = passStringToWasm0(key, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len0 = WASM_VECTOR_LEN;
                    ptr1 = passStringToWasm0(locale, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                    len1 = WASM_VECTOR_LEN;
                } catch (e) {
                    if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                    if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                    throw e;
                }
                const ret = wasm.checkerhandle_sentence(this.__wbg_ptr, ptr0, len0, ptr1, len1);
                var ptr3 = ret[0];
                var len3 = ret[1];
                if (ret[3]) {
                    ptr3 = 0; len3 = 0;
                    throw takeFromExternrefTable0(ret[2]);
                }
                deferred4_0 = ptr3;
                deferred4_1 = len3;
                return getStringFromWasm0(ptr3, len3);
            } finally {
                wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
            }
        }
        /**
         * @param {string} name
         * @param {string} kind
         * @param {number} number
         * @param {string} text
         */
        set(name, kind, number, text) {
            const val4 = +number;
            let ptr0, len0, ptr1, len1, ptr2, len2;
            try {
                ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = passStringToWasm0(kind, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len1 = WASM_VECTOR_LEN;
                ptr2 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len2 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.checkerhandle_set(this.__wbg_ptr, ptr0, len0, ptr1, len1, val4, ptr2, len2);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
        /**
         * @param {number} number
         * @param {string} locale
         * @returns {string}
         */
        verdict(number, locale) {
            let deferred4_0;
            let deferred4_1;
            try {
                const val2 = +number;
                const ptr0 = passStringToWasm0(locale, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                const len0 = WASM_VECTOR_LEN;
                const ret = wasm.checkerhandle_verdict(this.__wbg_ptr, val2, ptr0, len0);
                var ptr3 = ret[0];
                var len3 = ret[1];
                if (ret[3]) {
                    ptr3 = 0; len3 = 0;
                    throw takeFromExternrefTable0(ret[2]);
                }
                deferred4_0 = ptr3;
                deferred4_1 = len3;
                return getStringFromWasm0(ptr3, len3);
            } finally {
                wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
            }
        }
    }
    if (Symbol.dispose) CheckerHandle.prototype[Symbol.dispose] = CheckerHandle.prototype.free;
    exports.CheckerHandle = CheckerHandle;

    class FilterHandle {
        static __wrap(ptr) {
            const obj = Object.create(FilterHandle.prototype);
            obj.__wbg_ptr = ptr;
            FilterHandleFinalization.register(obj, obj.__wbg_ptr, obj);
            return obj;
        }
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            FilterHandleFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_filterhandle_free(ptr, 0);
        }
        /**
         * @returns {FilterHandle}
         */
        static builtin() {
            const ret = wasm.filterhandle_builtin();
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return FilterHandle.__wrap(ret[0]);
        }
        close() {
            wasm.filterhandle_close(this.__wbg_ptr);
        }
        /**
         * @param {Uint8Array | number[]} bytes
         * @param {boolean} allow_partial
         * @returns {FilterHandle}
         */
        static fromBytes(bytes, allow_partial) {
            const val2 = +allow_partial;
            const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.filterhandle_fromBytes(ptr0, len0, val2);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return FilterHandle.__wrap(ret[0]);
        }
        /**
         * @returns {any}
         */
        info() {
            const ret = wasm.filterhandle_info(this.__wbg_ptr);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * The number of a sighting.
         * @param {any} value
         * @param {boolean} is_hash
         * @param {boolean} with_count
         * @returns {number}
         */
        sight(value, is_hash, with_count) {
            const ret = wasm.filterhandle_sight(this.__wbg_ptr, value, is_hash, with_count);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return ret[0];
        }
        verify() {
            const ret = wasm.filterhandle_verify(this.__wbg_ptr);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
    }
    if (Symbol.dispose) FilterHandle.prototype[Symbol.dispose] = FilterHandle.prototype.free;
    exports.FilterHandle = FilterHandle;

    class RemoteLayout {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            RemoteLayoutFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_remotelayout_free(ptr, 0);
        }
        /**
         * @returns {any}
         */
        info() {
            const ret = wasm.remotelayout_info(this.__wbg_ptr);
            return ret;
        }
        /**
         * @param {Uint8Array | number[]} header
         * @param {number} file_bytes
         * @param {boolean} allow_partial
         * @param {Uint8Array | number[] | null} [replaced]
         * @returns {any}
         */
        static locateIndex(header, file_bytes, allow_partial, replaced) {
            const val3 = +file_bytes;
            const val4 = +allow_partial;
            let ptr0, len0, ptr1, len1;
            try {
                ptr0 = passArray8ToWasm0(header, wasm.__wbindgen_malloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = isLikeNone(replaced) ? 0 : passArray8ToWasm0(replaced, wasm.__wbindgen_malloc);
                len1 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.remotelayout_locateIndex(ptr0, len0, val3, val4, ptr1, len1);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * @param {Uint8Array | number[]} header
         * @param {Uint8Array | number[]} index
         */
        constructor(header, index) {
            let ptr0, len0, ptr1, len1;
            try {
                ptr0 = passArray8ToWasm0(header, wasm.__wbindgen_malloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = passArray8ToWasm0(index, wasm.__wbindgen_malloc);
                len1 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.remotelayout_new(ptr0, len0, ptr1, len1);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            this.__wbg_ptr = ret[0];
            RemoteLayoutFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * @param {any} value
         * @param {boolean} is_hash
         * @param {boolean} with_count
         * @param {Uint8Array[]} responses
         * @returns {any}
         */
        step(value, is_hash, with_count, responses) {
            const val2 = +is_hash;
            const val3 = +with_count;
            const ptr0 = passArrayJsValueToWasm0(responses, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.remotelayout_step(this.__wbg_ptr, value, val2, val3, ptr0, len0);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
    }
    if (Symbol.dispose) RemoteLayout.prototype[Symbol.dispose] = RemoteLayout.prototype.free;
    exports.RemoteLayout = RemoteLayout;

    /**
     * @param {any} value
     * @param {boolean} is_hash
     * @param {string} hash
     * @param {Uint8Array | number[]} body
     * @param {Uint8Array | number[] | null} [md5]
     * @returns {number}
     */
    function countInRange(value, is_hash, hash, body, md5) {
        const val4 = +is_hash;
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passStringToWasm0(hash, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(body, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = isLikeNone(md5) ? 0 : passArray8ToWasm0(md5, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.countInRange(value, val4, ptr0, len0, ptr1, len1, ptr2, len2);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    exports.countInRange = countInRange;

    /**
     * @returns {number}
     */
    function headerBytes() {
        const ret = wasm.headerBytes();
        return ret >>> 0;
    }
    exports.headerBytes = headerBytes;

    /**
     * In a script the model is deflated. JavaScript that has only just started takes three times as long to inflate it.
     * @param {Uint8Array | number[]} model
     * @param {boolean} is_deflated
     * @param {Uint8Array | number[] | null} [list]
     */
    function load(model, is_deflated, list) {
        const val3 = +is_deflated;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray8ToWasm0(model, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(list) ? 0 : passArray8ToWasm0(list, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.load(ptr0, len0, val3, ptr1, len1);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    exports.load = load;

    /**
     * @returns {number}
     */
    function maxPasswordCharacters() {
        const ret = wasm.maxPasswordCharacters();
        return ret >>> 0;
    }
    exports.maxPasswordCharacters = maxPasswordCharacters;

    /**
     * @returns {string}
     */
    function optionNames() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.optionNames();
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    exports.optionNames = optionNames;

    /**
     * @param {any} value
     * @param {boolean} is_hash
     * @param {string} hash
     * @returns {string}
     */
    function rangePrefix(value, is_hash, hash) {
        let deferred4_0;
        let deferred4_1;
        try {
            const val2 = +is_hash;
            const ptr0 = passStringToWasm0(hash, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.rangePrefix(value, val2, ptr0, len0);
            var ptr3 = ret[0];
            var len3 = ret[1];
            if (ret[3]) {
                ptr3 = 0; len3 = 0;
                throw takeFromExternrefTable0(ret[2]);
            }
            deferred4_0 = ptr3;
            deferred4_1 = len3;
            return getStringFromWasm0(ptr3, len3);
        } finally {
            wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
        }
    }
    exports.rangePrefix = rangePrefix;
    function __wbg_get_imports() {
        const import0 = {
            __proto__: null,
            __wbg___wbindgen_string_get_034cf9622094c65b: function(arg0, arg1) {
                const obj = arg1;
                const ret = typeof(obj) === 'string' ? obj : undefined;
                var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                var len1 = WASM_VECTOR_LEN;
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
            },
            __wbg___wbindgen_throw_5fdf39e2e70b75b3: function(arg0, arg1) {
                throw new Error(getStringFromWasm0(arg0, arg1));
            },
            __wbg_get_index_a08388ca067b2a64: function(arg0, arg1) {
                const ret = arg0[arg1 >>> 0];
                return ret;
            },
            __wbg_is_899f46168e409645: function(arg0, arg1) {
                const ret = Object.is(arg0, arg1);
                return ret;
            },
            __wbg_length_389d1d9c3cbfaa6a: function(arg0) {
                const ret = arg0.length;
                return ret;
            },
            __wbg_length_6113f018ede03ea4: function(arg0) {
                const ret = arg0.length;
                return ret;
            },
            __wbg_new_057435f404eef6c3: function(arg0, arg1) {
                const ret = new Error(getStringFromWasm0(arg0, arg1));
                return ret;
            },
            __wbg_new_5c129466051b228f: function() {
                const ret = new Object();
                return ret;
            },
            __wbg_normalize_655e2c9b12ce9151: function(arg0, arg1, arg2) {
                const ret = arg0.normalize(getStringFromWasm0(arg1, arg2));
                return ret;
            },
            __wbg_prototypesetcall_b166d12b7c89fd45: function(arg0, arg1, arg2) {
                Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
            },
            __wbg_set_5012e78bd1a6c33b: function() { return handleError(function (arg0, arg1, arg2) {
                const ret = Reflect.set(arg0, arg1, arg2);
                return ret;
            }, arguments); },
            __wbg_set_index_a635f42cde8a9dd8: function(arg0, arg1, arg2) {
                arg0[arg1 >>> 0] = arg2;
            },
            __wbindgen_generic_0000000000000001: function(arg0) {
                // Cast intrinsic for `F64 -> Externref`.
                const ret = arg0;
                return ret;
            },
            __wbindgen_generic_0000000000000002: function(arg0, arg1) {
                // Cast intrinsic for `Ref(String) -> Externref`.
                const ret = getStringFromWasm0(arg0, arg1);
                return ret;
            },
            __wbindgen_init_externref_table: function() {
                const table = wasm.__wbindgen_externrefs;
                table.set(0, undefined);
                table.set(1024, undefined);
                table.set(1025, null);
                table.set(1026, true);
                table.set(1027, false);
            },
        };
        return {
            __proto__: null,
            "./sieve_wasm_bg.js": import0,
        };
    }

    const BloomHandleFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_bloomhandle_free(ptr, 1));
    const CheckerHandleFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_checkerhandle_free(ptr, 1));
    const FilterHandleFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_filterhandle_free(ptr, 1));
    const RemoteLayoutFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_remotelayout_free(ptr, 1));

    function addToExternrefTable0(obj) {
        const idx = wasm.__externref_table_alloc();
        wasm.__wbindgen_externrefs.set(idx, obj);
        return idx;
    }

    function _assertClass(instance, klass) {
        if (!(instance instanceof klass)) {
            throw new Error(`expected instance of ${klass.name}`);
        }
    }

    function getArrayU8FromWasm0(ptr, len) {
        ptr = ptr >>> 0;
        return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
    }

    let cachedDataViewMemory0 = null;
    function getDataViewMemory0() {
        if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
            cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
        }
        return cachedDataViewMemory0;
    }

    function getStringFromWasm0(ptr, len) {
        ptr = ptr >>> 0;
        if (len <= 12) {
            const mem = getUint8ArrayMemory0();
            const end = ptr + len;
            let str = '';
            let i = ptr;
            for (; i + 4 <= end; i += 4) {
                const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
                if ((a | b | c | d) > 0x7F) break;
                str += String.fromCharCode(a, b, c, d);
            }
            for (; i < end; i++) {
                if (mem[i] > 0x7F) break;
                str += String.fromCharCode(mem[i]);
            }
            if (i === end) return str;
        }
        return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
    }

    let cachedUint8ArrayMemory0 = null;
    function getUint8ArrayMemory0() {
        if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
            cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
        }
        return cachedUint8ArrayMemory0;
    }

    function handleError(f, args) {
        try {
            return f.apply(this, args);
        } catch (e) {
            const idx = addToExternrefTable0(e);
            wasm.__wbindgen_exn_store(idx);
            return null;
        }
    }

    function isLikeNone(x) {
        return x === undefined || x === null;
    }

    function passArray8ToWasm0(arg, malloc) {
        const ptr = malloc(arg.length * 1, 1) >>> 0;
        getUint8ArrayMemory0().set(arg, ptr / 1);
        WASM_VECTOR_LEN = arg.length;
        return ptr;
    }

    function passArrayJsValueToWasm0(array, malloc) {
        const ptr = malloc(array.length * 4, 4) >>> 0;
        for (let i = 0; i < array.length; i++) {
            const add = addToExternrefTable0(array[i]);
            getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
        }
        WASM_VECTOR_LEN = array.length;
        return ptr;
    }

    function passStringToWasm0(arg, malloc, realloc) {
        if (realloc === undefined) {
            const buf = cachedTextEncoder.encode(arg);
            const ptr = malloc(buf.length, 1) >>> 0;
            getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
            WASM_VECTOR_LEN = buf.length;
            return ptr;
        }

        let len = arg.length;
        let ptr = malloc(len, 1) >>> 0;

        const mem = getUint8ArrayMemory0();

        let offset = 0;

        for (; offset < len; offset++) {
            const code = arg.charCodeAt(offset);
            if (code > 0x7F) break;
            mem[ptr + offset] = code;
        }
        if (offset !== len) {
            if (offset !== 0) {
                arg = arg.slice(offset);
            }
            ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
            const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
            const ret = cachedTextEncoder.encodeInto(arg, view);

            offset += ret.written;
            ptr = realloc(ptr, len, offset, 1) >>> 0;
        }

        WASM_VECTOR_LEN = offset;
        return ptr;
    }

    function takeFromExternrefTable0(idx) {
        const value = wasm.__wbindgen_externrefs.get(idx);
        wasm.__externref_table_dealloc(idx);
        return value;
    }

    let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
    cachedTextDecoder.decode();
    function decodeText(bytes) {
        return cachedTextDecoder.decode(bytes);
    }

    const cachedTextEncoder = new TextEncoder();

    if (!('encodeInto' in cachedTextEncoder)) {
        cachedTextEncoder.encodeInto = function (arg, view) {
            const buf = cachedTextEncoder.encode(arg);
            view.set(buf);
            return {
                read: arg.length,
                written: buf.length
            };
        };
    }

    let WASM_VECTOR_LEN = 0;

    let wasmModule, wasmInstance, wasm;
    function __wbg_finalize_init(instance, module) {
        wasmInstance = instance;
        wasm = instance.exports;
        wasmModule = module;
        cachedDataViewMemory0 = null;
        cachedUint8ArrayMemory0 = null;
        wasm.__wbindgen_start();
        return wasm;
    }

    async function __wbg_load(module, imports) {
        if (typeof Response === 'function' && module instanceof Response) {
            if (!module.ok) {
                throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
            }

            if (typeof WebAssembly.instantiateStreaming === 'function') {
                try {
                    return await WebAssembly.instantiateStreaming(module, imports);
                } catch (e) {
                    const validResponse = expectedResponseType(module.type);

                    if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                        console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                    } else { throw e; }
                }
            }

            const bytes = await module.arrayBuffer();
            return await WebAssembly.instantiate(bytes, imports);
        } else {
            const instance = await WebAssembly.instantiate(module, imports);

            if (instance instanceof WebAssembly.Instance) {
                return { instance, module };
            } else {
                return instance;
            }
        }

        function expectedResponseType(type) {
            switch (type) {
                case 'basic': case 'cors': case 'default': return true;
            }
            return false;
        }
    }

    function initSync(module) {
        if (wasm !== undefined) return wasm;


        if (module !== undefined) {
            if (Object.getPrototypeOf(module) === Object.prototype) {
                ({module} = module)
            } else {
                console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
            }
        }

        const imports = __wbg_get_imports();
        if (!(module instanceof WebAssembly.Module)) {
            module = new WebAssembly.Module(module);
        }
        const instance = new WebAssembly.Instance(module, imports);
        return __wbg_finalize_init(instance, module);
    }

    let __wbg_init_promise;
    async function __wbg_init(module_or_path) {
        if (wasm !== undefined) return wasm;
        if (__wbg_init_promise === undefined) {
            __wbg_init_promise = __wbg_init_once(module_or_path);
            __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
        }
        return __wbg_init_promise;
    }

    async function __wbg_init_once(module_or_path) {

        if (module_or_path !== undefined) {
            if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
                ({module_or_path} = module_or_path)
            } else {
                console.warn('using deprecated parameters for the initialization function; pass a single object instead')
            }
        }


        const imports = __wbg_get_imports();

        if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
            module_or_path = fetch(module_or_path);
        }

        const { instance, module } = await __wbg_load(await module_or_path, imports);

        return __wbg_finalize_init(instance, module);
    }

    return Object.assign(__wbg_init, { initSync }, exports);
})({ __proto__: null });
module.exports = wasm_bindgen;
