export default {
  vi: {
    surfaceBuilding: 'Đang dựng giao diện…',
    surfaceRetrying: 'Đang sửa giao diện (lần {attempt}/{maxAttempts})…',
    surfaceFailed: 'Không thể dựng giao diện.',
  },
  'zh-Hans': {
    surfaceBuilding: '正在生成界面…',
    surfaceRetrying: '正在修正界面（第 {attempt} 次，共 {maxAttempts} 次）…',
    surfaceFailed: '无法生成界面。',
  },
  'zh-Hant': {
    surfaceBuilding: '正在產生介面…',
    surfaceRetrying: '正在修正介面（第 {attempt} 次，共 {maxAttempts} 次）…',
    surfaceFailed: '無法產生介面。',
  },
  ar: {
    surfaceBuilding: 'جارٍ إنشاء الواجهة…',
    surfaceRetrying: 'جارٍ تصحيح الواجهة (المحاولة {attempt} من {maxAttempts})…',
    surfaceFailed: 'تعذّر إنشاء الواجهة.',
  },
};
